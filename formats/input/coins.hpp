#pragma once

#include <span>

#include "problem/problem.hpp"

namespace tiltsat {

// Throws TextError unless the probabilities can be those of exclusive events. Returns what they
// leave for none of them, which is 0 if their decimals sum to 1.
double remainder_of(std::span<const double> probabilities);

// Makes the free atoms of `sides` one coin: at most one of them holds, and each is a target.
// Throws TextError.
void add_coin(std::span<const Target> sides, Problem& problem);

}  // namespace tiltsat
