#pragma once

#include <span>
#include <string>
#include <vector>

#include "problem/ablation.hpp"
#include "problem/results.hpp"
#include "sampling/trial.hpp"

namespace tiltsat {

struct AblateOptions : TrialRules {
  std::vector<std::string> policies = {};  // All, if there are none.
  std::uint32_t seeds = 5;
  std::uint64_t seed = 1;  // The first of them.
  std::uint32_t threads = 1;
};

struct NamedProblem {
  std::string name;
  const Problem* problem;
};

struct AblateResult : Ending {
  std::vector<AblationRun> runs;  // By file, then policy, then seed.
};

// Runs each policy with each seed on each problem.
AblateResult ablate(std::span<const NamedProblem> problems, const AblateOptions& options = {});

}  // namespace tiltsat
