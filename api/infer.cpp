#include "api/infer.hpp"

#include "api/limits.hpp"
#include "inference/aims.hpp"
#include "inference/inferrer.hpp"
#include "problem/errors.hpp"

namespace tiltsat {

InferResult infer(const Problem& problem, const InferOptions& options) {
  if (!(options.tolerance > 0 && options.tolerance < 1))
    throw UsageError{"the tolerance must be between 0 and 1"};
  check_threads(options.threads);
  if (options.bounds && has_nonlinear_cost(problem))
    throw UsageError{"bounds need costs that are squares of linear or conditional terms"};
  for (const auto& refusal : {problem.sampling_refusal, problem.query_refusal})
    if (refusal) throw InputError{*refusal};
  return answer_queries(problem, options);
}

}  // namespace tiltsat
