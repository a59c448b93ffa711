#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "problem/ablation.hpp"
#include "problem/problem.hpp"
#include "solver/interrupt.hpp"

namespace tiltsat {

// What all runs of an ablation have in common.
struct TrialRules {
  double threshold = 1e-6;
  std::uint64_t most_models = 10'000;
  bool on_lanes = false;
  bool ignore_minimize = false;
  const Interrupt* interrupt = &kNeverInterrupted;
};

// Draws models by one policy and nothing else, until the cost reaches the threshold or the budget
// is spent. It fills in the trace and the outcome of `run`, whose policy and seed it takes.
void run_trial(const Problem& problem, const TrialRules& rules, AblationRun& run);

}  // namespace tiltsat
