#include "api/sample.hpp"

#include <fmt/format.h>

#include <utility>

#include "api/limits.hpp"
#include "heuristics/policy.hpp"
#include "inference/draw/faithful.hpp"
#include "problem/errors.hpp"
#include "sampling/draws.hpp"
#include "sampling/sampler.hpp"

namespace tiltsat {

namespace {

bool follows_distribution(const Problem& problem, const SampleOptions& options) {
  // Whoever sets the use of lanes asks for branching, unless that cannot do the job.
  if (options.policy == kAutomaticPolicy && options.lanes != LaneUse::automatic &&
      problem.evidence.empty())
    return false;
  return !options.lottery &&
         (options.policy == kAutomaticPolicy || options.policy == kMaxentPolicy);
}

std::string branching_policy(const SampleOptions& options) {
  return options.policy == kAutomaticPolicy || options.policy == kMaxentPolicy ? "tilted"
                                                                               : options.policy;
}

SampleResult draw_sample(const Problem& problem, SampleOptions options, ModelSink& sink) {
  Task task{problem};
  if (!options.ignore_minimize && !task.keep_optimal_models(*options.interrupt)) {
    SampleResult result;
    result.stop(Status::limit, "interrupted");
    summarize(problem, task, std::vector<double>(task.counted.size()), result);
    return result;
  }
  const bool follows = follows_distribution(problem, options);
  if (follows)
    if (auto result = draw_faithfully(problem, task, options, sink)) return std::move(*result);

  // Without targets to fit first, evidence is a constraint like any other.
  for (const Lit lit : problem.evidence)
    task.translation.theory.clauses.push({task.translation(lit)});
  options.policy = branching_policy(options);
  SampleResult result = draw_by_branching(problem, task, options, sink);
  if (follows && result.size > 0 && finds_dependent_coins(problem, task, *options.interrupt))
    result.coins_are_independent = false;
  return result;
}

}  // namespace

SampleResult sample(const Problem& problem, const SampleOptions& options, ModelSink& sink) {
  check_stop_rule(options.models, options.threshold);
  if (options.lottery && (options.models || options.threshold))
    throw UsageError{"a lottery has its own size and tolerance; --draw K gives K models from it"};
  if (options.draws && (*options.draws == 0 || *options.draws > kMostDraws))
    throw UsageError{fmt::format("the number of draws must be from 1 to {}", kMostDraws)};
  check_threads(options.threads);
  if (!follows_distribution(problem, options)) {
    const PolicyChoice checked{branching_policy(options)};
    if (options.policy == kMaxentPolicy)
      throw UsageError{"a lottery promises the targets only, so it cannot be 'maxent'"};
    if (!problem.evidence.empty() && problem.cost_terms > 0)
      throw UsageError{
          "evidence on top of targets needs the policy 'auto' or 'maxent', and no lottery"};
  }
  if (problem.sampling_refusal) throw InputError{*problem.sampling_refusal};
  if (!options.draws) return draw_sample(problem, options, sink);

  Draws draws{*options.draws, options.seed};
  SampleResult result = draw_sample(problem, options, draws);
  result.drawn_from = std::exchange(result.size, draws.pass_on(problem.shown.size(), sink));
  result.seed = options.seed;
  return result;
}

}  // namespace tiltsat
