#include "relaxations/maxsat/totalizer.hpp"

#include <array>

namespace tiltsat {

std::size_t Totalizer::build(std::span<const Lit> inputs) {
  if (inputs.size() == 1) {
    nodes_.push_back({0, 0, 1, {inputs[0]}});
  } else {
    const std::size_t left = build(inputs.first(inputs.size() / 2));
    const std::size_t right = build(inputs.subspan(inputs.size() / 2));
    nodes_.push_back({left, right, static_cast<std::uint32_t>(inputs.size()), {}});
  }
  return nodes_.size() - 1;
}

Lit Totalizer::at_least(std::uint32_t count, Solver& solver) {
  assert(count >= 1 && count <= size());
  const auto reaches = [&](std::size_t node, std::size_t amount) {
    return amount == 0 ? kTrue : nodes_[node].outputs[amount - 1];
  };
  for (Node& node : nodes_) {
    while (node.outputs.size() < std::min(count, node.leaves)) {
      const Lit output = node.outputs.emplace_back(solver.add_var());
      const std::size_t sum = node.outputs.size();
      const std::size_t most_left = std::min(sum, nodes_[node.left].outputs.size());
      for (std::size_t left = sum - std::min(sum, nodes_[node.right].outputs.size());
           left <= most_left; ++left)
        solver.add_clause(
            std::array{~reaches(node.left, left), ~reaches(node.right, sum - left), output});
    }
  }
  return nodes_.back().outputs[count - 1];
}

}  // namespace tiltsat
