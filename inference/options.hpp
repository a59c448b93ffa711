#pragma once

#include <cstdint>

#include "sampling/stop_rule.hpp"
#include "solver/interrupt.hpp"

namespace tiltsat {

enum class Method : std::uint8_t { automatic, exact, estimate };

struct InferOptions {
  Method method = Method::automatic;
  double tolerance = kDefaultTolerance;  // For the half-width of a 95% interval, and for targets.
  bool bounds = false;
  std::uint64_t seed = 1;
  std::uint32_t threads = 1;
  bool ignore_minimize = false;
  const Interrupt* interrupt = &kNeverInterrupted;
};

}  // namespace tiltsat
