#pragma once

#include <cstdint>
#include <vector>

#include "inference/count/incidence.hpp"

namespace tiltsat {

// A longer constraint gets a vertex of its own in place of a clique.
inline constexpr std::size_t kLargestClique = 24;

// A tree decomposition, as far as branching needs it: deciding the vertices near its root first
// makes the rest fall apart.
struct Dissection {
  std::vector<std::uint32_t> depths;  // Per vertex.
  std::uint32_t width = 0;            // Counting may take time exponential in it.
  std::uint64_t work = 0;
};

Dissection dissect(const Incidence& graph, std::uint64_t work_limit, const Interrupt& interrupt);

}  // namespace tiltsat
