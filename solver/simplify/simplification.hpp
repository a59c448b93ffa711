#pragma once

#include <optional>

#include "solver/theory.hpp"

namespace tiltsat {

// A theory without some of its variables, whose models are exactly the projections of the old ones.
struct Simplification {
  // Makes the solver of the old theory extend a model of the new one.
  Outcome complete(const Trail& model, Solver& solver) const;

  Theory theory;
  PerVar<bool> is_eliminated;
};

// Probes with the theory's solver, then eliminates variables other than those in `needed`. Nothing
// if that gains little, or if the solver has found the theory unsatisfiable.
std::optional<Simplification> simplify(const Theory& theory, Solver& solver,
                                       std::span<const Var> needed = {});

}  // namespace tiltsat
