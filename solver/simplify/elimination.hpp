#pragma once

#include <cstdint>
#include <vector>

#include "solver/interrupt.hpp"
#include "solver/simplify/clause_index.hpp"

namespace tiltsat {

// Bounded variable elimination (Eén and Biere, 2005): replaces the clauses of a variable by their
// resolvents where that adds few. What remains has exactly the projections of the original models.
// Returns the variables in the order of their elimination.
std::vector<Var> eliminate(ClauseIndex& clauses, const PerVar<bool>& frozen,
                           std::uint64_t work_limit, const Interrupt& interrupt);

}  // namespace tiltsat
