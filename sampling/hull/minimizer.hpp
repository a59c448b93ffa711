#pragma once

#include <span>
#include <vector>

#include "cost/general_cost.hpp"
#include "solver/search/solver.hpp"

namespace tiltsat {

struct Minimum {
  std::vector<double> frequencies;
  bool converged = true;
};

// Frequencies that models can have and that minimise the cost: globally if it is convex, and
// otherwise locally. The solver must have a model.
Minimum minimize_over_models(GeneralCost& cost, std::span<const Lit> parameters, Solver& solver);

}  // namespace tiltsat
