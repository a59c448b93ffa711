#include "api/sample.hpp"

#include <fmt/format.h>

#include "problem/errors.hpp"
#include "sampling/sampler.hpp"

namespace tiltsat {

SampleResult sample(const Problem& problem, const SampleOptions& options, ModelSink& sink) {
  if (options.models == 0U)
    throw UsageError{"a sample needs at least 1 model; 'solve -n 0' lists all models"};
  if (options.threshold && !(*options.threshold >= 0))
    throw UsageError{"the threshold must be a number of at least 0"};
  if (options.threads == 0 || options.threads > kMostThreads)
    throw UsageError{fmt::format("the number of threads must be from 1 to {}", kMostThreads)};
  if (problem.sampling_refusal) throw InputError{*problem.sampling_refusal};
  return draw_sample(problem, options, sink);
}

}  // namespace tiltsat
