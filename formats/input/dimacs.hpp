#pragma once

#include <cstdint>

#include "formats/input/source.hpp"
#include "problem/problem.hpp"

namespace tiltsat {

inline constexpr std::int64_t kMostVariables = 50'000'000;

// Whether the first line after the comments is a `p` header.
bool looks_like_dimacs(const Source& source);

// Reads CNF or PCNF, with XOR lines, sampling sets, feature names and the appendix.
Problem read_dimacs(const Source& source);

}  // namespace tiltsat
