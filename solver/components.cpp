#include "solver/components.hpp"

#include <algorithm>

namespace tiltsat {

// Tarjan's algorithm with its own stack: a chain of a million atoms would overflow the call stack.
std::vector<std::uint32_t> strong_components(const Ragged<std::uint32_t>& successors) {
  constexpr std::uint32_t kNone = ~0U;
  struct Visit {
    std::uint32_t vertex;
    std::uint32_t entered;
    std::uint32_t next_edge = 0;
  };
  std::vector<std::uint32_t> component(successors.size(), kNone);
  std::vector<std::uint32_t> lowest(successors.size(), kNone);
  std::vector<std::uint32_t> unplaced;
  std::vector<Visit> path;
  std::uint32_t clock = 0;
  std::uint32_t component_count = 0;
  const auto enter = [&](std::uint32_t vertex) {
    lowest[vertex] = clock;
    path.push_back({vertex, clock++});
    unplaced.push_back(vertex);
  };

  for (std::uint32_t root = 0; root < successors.size(); ++root) {
    if (lowest[root] == kNone) enter(root);
    while (!path.empty()) {
      Visit& visit = path.back();
      const std::uint32_t vertex = visit.vertex;
      if (visit.next_edge < successors[vertex].size()) {
        const std::uint32_t next = successors[vertex][visit.next_edge];
        if (lowest[next] == kNone) {
          enter(next);
          continue;
        }
        if (component[next] == kNone) lowest[vertex] = std::min(lowest[vertex], lowest[next]);
        ++visit.next_edge;
        continue;
      }
      if (lowest[vertex] == visit.entered) {
        for (; component[vertex] == kNone; unplaced.pop_back())
          component[unplaced.back()] = component_count;
        ++component_count;
      }
      path.pop_back();
    }
  }
  return component;
}

}  // namespace tiltsat
