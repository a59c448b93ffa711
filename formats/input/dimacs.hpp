#pragma once

#include "formats/input/source.hpp"
#include "problem/problem.hpp"

namespace tiltsat {

inline constexpr const char* kWcnfRefusal = "weighted clauses (wcnf) are for 'maxsat' only";

// Whether the first line after the comments is a `p` header.
bool looks_like_dimacs(const Source& source);

// Reads CNF or PCNF, with XOR lines, sampling sets, feature names and the appendix.
Problem read_dimacs(const Source& source);

}  // namespace tiltsat
