#pragma once

#include "solver/theory.hpp"

namespace tiltsat {

// Finds one model of `theory` with its solver, which must hold nothing else. If that takes a while,
// a second solver searches a simplified copy and the first completes its answer. So simplification
// never touches what is sampled or counted, and every model is checked against the full theory.
Outcome decide(const Theory& theory, Solver& solver);

}  // namespace tiltsat
