#pragma once

#include <cstdint>
#include <vector>

#include "solver/ragged.hpp"

namespace tiltsat {

// Numbers the strongly connected components of a graph, given as successor lists. A component's
// number is higher than that of any other that it reaches.
std::vector<std::uint32_t> strong_components(const Ragged<std::uint32_t>& successors);

}  // namespace tiltsat
