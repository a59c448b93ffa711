#pragma once

#include "problem/formulas.hpp"
#include "problem/weighted_cnf.hpp"
#include "relaxations/boltzmann/network.hpp"

namespace tiltsat {

// The variables are the atoms, in order. Each conjunct at the top of a formula gets a strict DNF of
// its own, and they share the formula's confidence. A conjunct whose DNF would be far larger
// than itself becomes a clause over helpers, so the network stays linear in the input.
Network encode(const Formulas& formulas, double confidence);

// The mean soft clause gets `confidence`, and a hard one a few times that of the heaviest.
Network encode(const WeightedCnf& cnf, double confidence);

}  // namespace tiltsat
