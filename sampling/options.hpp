#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "solver/interrupt.hpp"

namespace tiltsat {

// `automatic` goes by counted work. `always` still needs lanes that survive and hold the targets.
enum class LaneUse : std::uint8_t { automatic, never, always };

// Beside the branching policies. The first follows the distribution where that is cheap, and
// otherwise branches as `tilted`; the second insists.
inline constexpr std::string_view kAutomaticPolicy = "auto";
inline constexpr std::string_view kMaxentPolicy = "maxent";

struct SampleOptions {
  std::optional<std::uint64_t> models = {};
  std::optional<double> threshold = {};
  bool lottery = false;                     // A few weighted models in place of a sample.
  std::optional<std::uint64_t> draws = {};  // This many draws from the result in its place.
  std::string policy{kAutomaticPolicy};
  LaneUse lanes = LaneUse::automatic;
  std::uint64_t seed = 1;
  std::uint32_t threads = 1;
  bool ignore_minimize = false;
  const Interrupt* interrupt = &kNeverInterrupted;
  // Called between models, one call at a time.
  std::function<void(std::uint64_t models, const std::function<double()>& cost)> progress = {};
};

}  // namespace tiltsat
