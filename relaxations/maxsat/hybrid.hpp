#pragma once

#include "relaxations/maxsat/incumbent.hpp"

namespace tiltsat {

// Local search, the solver near the best solution, and cores take turns until `best` is final.
void search_hybrid(Incumbent& best);

}  // namespace tiltsat
