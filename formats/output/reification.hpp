#pragma once

#include <cstdint>
#include <string>

#include "problem/problem.hpp"

namespace tiltsat {

// A program in clingo's language whose answer sets are the samples of `models` models, and whose
// optimal ones have the least cost. The problem's cost must consist of targets.
std::string reification_of(const Problem& problem, std::uint64_t models, bool ignore_minimize);

}  // namespace tiltsat
