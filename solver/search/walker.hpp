#pragma once

#include <cstdint>

#include "solver/random.hpp"
#include "solver/search/deduction.hpp"

namespace tiltsat {

// Local search on the input clauses (probSAT). It starts from `phases` and leaves there the
// assignment with the fewest false clauses, for the solver to finish. The trail must be at the
// root.
void walk(Deduction& deduction, PerVar<Lit>& phases, Random& random, std::uint64_t work_limit);

}  // namespace tiltsat
