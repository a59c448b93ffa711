#pragma once

#include <cstdint>
#include <vector>

#include "solver/propagators/loops.hpp"
#include "solver/search/trail.hpp"

namespace tiltsat {

// The loop nodes that a partial assignment already derives. A true node without a derivation still
// needs one from the open variables, and so ties them together.
class Foundation {
 public:
  explicit Foundation(const Loops& loops)
      : loops_{loops}, by_premise_{loops.supports_by_premise()}, founded_(loops.nodes.size()) {}

  bool is_pending(std::uint32_t node, const Trail& trail) const {
    return !founded_[node] && !trail.is_false(loops_.nodes[node]);
  }

  // How much weight the support still lacks.
  Weight missing(std::uint32_t support, const Trail& trail) const {
    Weight lacking = loops_.supports[support].bound;
    for (const auto& [lit, node, weight] : loops_.premises[support])
      if (node == Loops::kExternal ? trail.is_true(lit) : founded_[node]) lacking -= weight;
    return lacking;
  }

  // Derives the support's head if it can, and all that follows.
  void try_support(std::uint32_t support, const Trail& trail) {
    std::size_t next = order_.size();
    fire(support, trail);
    for (; next < order_.size(); ++next)
      for (const std::uint32_t user : by_premise_[order_[next]]) fire(user, trail);
  }

  std::size_t size() const { return order_.size(); }
  void undo_to(std::size_t size) {
    for (; order_.size() > size; order_.pop_back()) founded_[order_.back()] = false;
  }

 private:
  void fire(std::uint32_t support, const Trail& trail) {
    const std::uint32_t head = loops_.supports[support].head;
    if (founded_[head] || !trail.is_true(loops_.nodes[head]) || missing(support, trail) > 0) return;
    founded_[head] = true;
    order_.push_back(head);
  }

  const Loops& loops_;
  Ragged<std::uint32_t> by_premise_;
  std::vector<bool> founded_;
  std::vector<std::uint32_t> order_;
};

}  // namespace tiltsat
