#include "api/ablate.hpp"

#include <atomic>

#include "api/limits.hpp"
#include "heuristics/policy.hpp"
#include "solver/turns.hpp"

namespace tiltsat {

AblateResult ablate(std::span<const NamedProblem> problems, const AblateOptions& options) {
  check_threads(options.threads);
  check_threshold(options.threshold);
  if (options.most_models == 0) throw UsageError{"a run needs a budget of at least 1 model"};
  if (options.seeds == 0 || options.seeds > kMostSeeds)
    throw UsageError{"the number of seeds must be from 1 to " + std::to_string(kMostSeeds)};
  const std::vector<std::string> policies =
      options.policies.empty() ? policy_names() : options.policies;
  for (const std::string& policy : policies) const PolicyChoice checked{policy};

  AblateResult result;
  for (const auto& [name, problem] : problems) {
    if (problem->sampling_refusal) throw InputError{*problem->sampling_refusal};
    if (problem->cost_terms == 0)
      throw UsageError{name + " has no target or cost to compare policies by"};
    if (!problem->evidence.empty())
      throw UsageError{name + " has evidence, which branching policies cannot follow"};
    for (const std::string& policy : policies)
      for (std::uint32_t k = 0; k < options.seeds; ++k)
        result.runs.push_back({name, policy, options.seed + k});
  }

  std::atomic<std::size_t> next = 0;
  run_side_by_side(options.threads, [&](std::uint32_t) {
    for (std::size_t i = next++; i < result.runs.size() && !options.interrupt->raised(); i = next++)
      run_trial(*problems[i / options.seeds / policies.size()].problem, options, result.runs[i]);
  });
  for (const AblationRun& run : result.runs)
    if (run.is_unsatisfiable) result.stop(Status::unsatisfiable, run.file + " has no model");
  if (options.interrupt->raised())
    result.stop(Status::limit, "interrupted, so some runs are short or missing");
  return result;
}

}  // namespace tiltsat
