#include "api/sample.hpp"

#include <fmt/format.h>

#include <utility>

#include "problem/errors.hpp"
#include "sampling/draws.hpp"
#include "sampling/sampler.hpp"

namespace tiltsat {

SampleResult sample(const Problem& problem, const SampleOptions& options, ModelSink& sink) {
  if (options.models == 0U)
    throw UsageError{"a sample needs at least 1 model; 'solve -n 0' lists all models"};
  if (options.threshold && !(*options.threshold >= 0))
    throw UsageError{"the threshold must be a number of at least 0"};
  if (options.lottery && (options.models || options.threshold))
    throw UsageError{"a lottery has its own size and tolerance; --draw K gives K models from it"};
  if (options.draws && (*options.draws == 0 || *options.draws > kMostDraws))
    throw UsageError{fmt::format("the number of draws must be from 1 to {}", kMostDraws)};
  if (options.threads == 0 || options.threads > kMostThreads)
    throw UsageError{fmt::format("the number of threads must be from 1 to {}", kMostThreads)};
  if (problem.sampling_refusal) throw InputError{*problem.sampling_refusal};
  if (!options.draws) return draw_sample(problem, options, sink);

  Draws draws{*options.draws, options.seed};
  SampleResult result = draw_sample(problem, options, draws);
  result.drawn_from = std::exchange(result.size, draws.pass_on(problem.shown.size(), sink));
  result.seed = options.seed;
  return result;
}

}  // namespace tiltsat
