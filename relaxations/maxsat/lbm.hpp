#pragma once

#include "relaxations/maxsat/incumbent.hpp"

namespace tiltsat {

// Moves by the energy of the clauses' Boltzmann machine alone: dual annealing on the free energy,
// with the weighted walk as its local search.
void search_network(Incumbent& best);

}  // namespace tiltsat
