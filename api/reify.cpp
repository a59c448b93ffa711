#include "api/reify.hpp"

#include "api/limits.hpp"
#include "formats/output/reification.hpp"

namespace tiltsat {

std::string reify(const Problem& problem, std::uint64_t models, bool ignore_minimize) {
  if (models == 0 || models > kMostCopies)
    throw UsageError{"the number of models must be from 1 to " + std::to_string(kMostCopies)};
  if (problem.sampling_refusal) throw InputError{*problem.sampling_refusal};
  if (problem.has_general_cost() || !problem.weights.empty() || !problem.evidence.empty())
    throw UsageError{"reification takes targets only: no other cost, weight or evidence"};
  return reification_of(problem, models, ignore_minimize);
}

}  // namespace tiltsat
