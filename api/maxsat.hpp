#pragma once

#include "formats/input/wcnf.hpp"
#include "relaxations/maxsat/options.hpp"

namespace tiltsat {

// Looks for ever cheaper solutions, until one is proved optimal or the interrupt is raised.
MaxSatResult maxsat(const WeightedCnf& cnf, const MaxSatOptions& options = {});

}  // namespace tiltsat
