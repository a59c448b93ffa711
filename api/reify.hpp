#pragma once

#include <cstdint>
#include <string>

#include "problem/problem.hpp"

namespace tiltsat {

// The search for the best sample of this many models, as an ordinary optimisation program.
std::string reify(const Problem& problem, std::uint64_t models, bool ignore_minimize = false);

}  // namespace tiltsat
