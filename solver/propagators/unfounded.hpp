#pragma once

#include <cstdint>
#include <vector>

#include "solver/propagators/loops.hpp"
#include "solver/search/propagator.hpp"

namespace tiltsat {

// Falsifies atoms that only a cycle could derive. Each node that is not false points to a source: a
// support that can still fire and whose internal premises got their sources earlier. Sources stay
// valid under backtracking, so they are revisited only when one fails.
class UnfoundedPropagator final : public Propagator {
 public:
  // `loops` must outlive the propagator.
  UnfoundedPropagator(const Loops& loops, std::uint32_t var_count);

  bool propagate(Trail& trail, std::vector<Lit>& conflict) override;
  void undo_to(const Trail& trail, std::uint32_t size) override;
  void explain(const Trail& trail, Lit implied, std::vector<Lit>& out) const override;

 private:
  static constexpr std::uint32_t kNoSource = ~0U;
  struct Node {
    std::uint32_t source = kNoSource;
    bool listed = false;  // In `pending_` or `parked_`.
  };
  struct Link {  // What the inner loops need of a support.
    std::uint32_t head;
    Lit body;
    std::uint32_t unsourced;  // Internal premises without a source.
    bool needs_all;
  };
  struct Parked {
    std::uint32_t node;
    std::uint32_t falsified_at;
  };
  struct Explanation {
    std::uint32_t trail_size;
    std::uint32_t start;  // In `explanation_lits_`.
  };

  bool sourced(std::uint32_t node) const { return nodes_[node].source != kNoSource; }
  void withdraw(std::uint32_t node, Trail& trail);
  bool can_fire(std::uint32_t support, const Trail& trail) const;
  void find_source(std::uint32_t node, Trail& trail);
  void gather_unfounded_set(std::uint32_t seed, const Trail& trail);
  void block_from_within(std::uint32_t support, const Trail& trail);
  bool falsify_set(Trail& trail, std::vector<Lit>& conflict);

  const Loops& loops_;
  Ragged<std::uint32_t> by_head_;
  Ragged<std::uint32_t> by_premise_;
  Ragged<std::uint32_t> watchers_;  // Per literal, the supports that may fail when it is false.
  std::vector<Node> nodes_;
  std::vector<Link> links_;

  std::vector<std::uint32_t> pending_;  // Nodes that may lack a source.
  std::size_t searched_ = 0;            // This many of them have looked for one in vain.
  std::vector<Parked> parked_;          // False nodes without a source, until they are freed.
  std::vector<std::uint32_t> stack_;
  std::vector<std::uint32_t> set_;
  std::vector<bool> in_set_;
  std::uint32_t seen_ = 0;

  // Loop clauses are kept only while they are reasons: sampling meets far more of them than it
  // needs again, and conflict analysis learns the ones that matter.
  std::vector<Explanation> explanations_;
  std::vector<Lit> explanation_lits_;
};

}  // namespace tiltsat
