#pragma once

#include <cstdint>
#include <functional>

#include "problem/weighted_cnf.hpp"
#include "solver/interrupt.hpp"

namespace tiltsat {

enum class MaxSatMethod : std::uint8_t { hybrid, lbm };

struct MaxSatOptions {
  MaxSatMethod method = MaxSatMethod::hybrid;
  std::uint64_t seed = 1;
  // `lbm` proves nothing, so it ends once it has long stopped improving, unless this is set.
  bool until_interrupted = false;
  std::function<void(Penalty)> on_improvement = {};
  const Interrupt* interrupt = &kNeverInterrupted;
};

}  // namespace tiltsat
