#pragma once

#include "formats/input/source.hpp"
#include "problem/weighted_cnf.hpp"

namespace tiltsat {

// Reads the MaxSAT Evaluation's formats, with a header or without. A plain CNF is all soft.
WeightedCnf read_wcnf(const Source& source);

}  // namespace tiltsat
