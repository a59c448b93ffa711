#include "solver/propagators/unfounded.hpp"

#include <algorithm>

namespace tiltsat {

UnfoundedPropagator::UnfoundedPropagator(const Loops& loops, std::uint32_t var_count)
    : loops_{loops},
      by_head_{loops.supports_by_head()},
      by_premise_{loops.supports_by_premise()},
      nodes_(loops.nodes.size(), Node{.listed = true}),
      in_set_(loops.nodes.size()) {
  Ragged<std::uint32_t>::Entries watches;
  for (std::uint32_t s = 0; s < loops.supports.size(); ++s) {
    const Loops::Support& support = loops.supports[s];
    links_.push_back({support.head, support.body, 0, support.needs_all});
    watches.emplace_back(index(support.body), s);
    for (const Loops::Premise& premise : loops.premises[s]) {
      if (premise.node != Loops::kExternal) ++links_.back().unsourced;
      // A weight body can stop being a source while it is still true.
      if (!support.needs_all) watches.emplace_back(index(premise.lit), s);
    }
  }
  watchers_ = Ragged<std::uint32_t>::grouped(2 * std::size_t{var_count}, watches);
  for (std::uint32_t node = 0; node < nodes_.size(); ++node) pending_.push_back(node);
}

bool UnfoundedPropagator::propagate(Trail& trail, std::vector<Lit>& conflict) {
  for (; seen_ < trail.size(); ++seen_) {
    const Lit falsified = ~trail[seen_];
    if (index(falsified) >= watchers_.size()) continue;
    for (const std::uint32_t support : watchers_[index(falsified)])
      if (nodes_[links_[support].head].source == support) withdraw(links_[support].head, trail);
  }
  for (; searched_ < pending_.size(); ++searched_) {
    const std::uint32_t node = pending_[searched_];
    if (!sourced(node) && !trail.is_false(loops_.nodes[node])) find_source(node, trail);
  }
  for (; !pending_.empty(); pending_.pop_back(), --searched_) {
    const std::uint32_t node = pending_.back();
    if (sourced(node)) {
      nodes_[node].listed = false;
    } else if (trail.is_false(loops_.nodes[node])) {
      if (trail.level(loops_.nodes[node]) > 0) parked_.push_back({node, trail.size()});
    } else {
      gather_unfounded_set(node, trail);
      return falsify_set(trail, conflict);
    }
  }
  return true;
}

// Takes the source from `node` and from all that rests on it.
void UnfoundedPropagator::withdraw(std::uint32_t node, Trail& trail) {
  const auto orphan = [&](std::uint32_t orphaned) {
    nodes_[orphaned].source = kNoSource;
    stack_.push_back(orphaned);
    if (std::exchange(nodes_[orphaned].listed, true)) {
      searched_ = 0;
    } else {
      pending_.push_back(orphaned);
    }
  };
  orphan(node);
  while (!stack_.empty()) {
    const auto dependents = by_premise_[stack_.back()];
    stack_.pop_back();
    trail.charge(4 + 2 * dependents.size());
    for (const std::uint32_t support : dependents) {
      ++links_[support].unsourced;
      if (nodes_[links_[support].head].source == support) orphan(links_[support].head);
    }
  }
}

inline bool UnfoundedPropagator::can_fire(std::uint32_t support, const Trail& trail) const {
  const Link& link = links_[support];
  if (link.needs_all) return link.unsourced == 0 && !trail.is_false(link.body);
  if (trail.is_false(link.body)) return false;
  Weight missing = loops_.supports[support].bound;
  for (const auto& [lit, node, weight] : loops_.premises[support]) {
    if (trail.is_false(lit) || (node != Loops::kExternal && !sourced(node))) continue;
    missing -= weight;
    if (missing <= 0) return true;
  }
  return false;
}

// Gives `node` a source if it can, and then every node that this enables.
void UnfoundedPropagator::find_source(std::uint32_t node, Trail& trail) {
  const auto candidates = by_head_[node];
  trail.charge(candidates.size());
  const auto source =
      std::ranges::find_if(candidates, [&](std::uint32_t s) { return can_fire(s, trail); });
  if (source == candidates.end()) return;
  nodes_[node].source = *source;
  // Breadth first keeps chains of sources short, so that a later failure withdraws little.
  stack_.assign(1, node);
  for (std::size_t next = 0; next < stack_.size(); ++next) {
    const auto dependents = by_premise_[stack_[next]];
    trail.charge(4 + 2 * dependents.size());
    for (const std::uint32_t support : dependents) {
      Link& link = links_[support];
      --link.unsourced;
      if (sourced(link.head) || !can_fire(support, trail)) continue;
      nodes_[link.head].source = support;
      stack_.push_back(link.head);
    }
  }
  stack_.clear();
}

// Grows a set from `seed` only as far as it must, because a small set has few external supports and
// so a short reason.
void UnfoundedPropagator::gather_unfounded_set(std::uint32_t seed, const Trail& trail) {
  set_.assign(1, seed);
  in_set_[seed] = true;
  for (std::size_t next = 0; next < set_.size(); ++next)
    for (const std::uint32_t support : by_head_[set_[next]])
      if (!trail.is_false(links_[support].body)) block_from_within(support, trail);

  explanations_.push_back({trail.size(), static_cast<std::uint32_t>(explanation_lits_.size())});
  for (const std::uint32_t node : set_)
    for (const std::uint32_t support : by_head_[node])
      loops_.blame(support, in_set_, trail, explanation_lits_);
  for (const std::uint32_t node : set_) in_set_[node] = false;
}

// Adds premises to the set until the support cannot fire without the set.
void UnfoundedPropagator::block_from_within(std::uint32_t support, const Trail& trail) {
  const auto premises = loops_.premises[support];
  const bool needs_all = links_[support].needs_all;
  const auto in_set = [&](const Loops::Premise& premise) {
    return premise.node != Loops::kExternal && in_set_[premise.node];
  };
  if (needs_all && std::ranges::any_of(premises, in_set)) return;
  for (const auto& [lit, node, weight] : premises) {
    if (node == Loops::kExternal || sourced(node) || in_set_[node] || trail.is_false(lit)) continue;
    in_set_[node] = true;
    set_.push_back(node);
    if (needs_all) return;
  }
  assert(!needs_all);
}

bool UnfoundedPropagator::falsify_set(Trail& trail, std::vector<Lit>& conflict) {
  const Reason reason = because(static_cast<std::uint32_t>(explanations_.size() - 1));
  trail.charge(8 * set_.size());
  for (const std::uint32_t node : set_) {
    const Lit lit = loops_.nodes[node];
    if (trail.is_true(lit)) {
      conflict.assign(explanation_lits_.begin() + explanations_.back().start,
                      explanation_lits_.end());
      conflict.push_back(~lit);
      return false;
    }
    if (trail.is_open(lit)) trail.assign(~lit, reason);
  }
  return true;
}

void UnfoundedPropagator::undo_to(const Trail& /*trail*/, std::uint32_t size) {
  seen_ = std::min(seen_, size);
  searched_ = 0;
  for (; !parked_.empty() && parked_.back().falsified_at > size; parked_.pop_back())
    pending_.push_back(parked_.back().node);
  for (; !explanations_.empty() && explanations_.back().trail_size >= size;
       explanations_.pop_back())
    explanation_lits_.resize(explanations_.back().start);
}

void UnfoundedPropagator::explain(const Trail& trail, Lit implied, std::vector<Lit>& out) const {
  const std::uint32_t at = trail.reason(implied).hint();
  const auto first = explanation_lits_.begin() + explanations_[at].start;
  const auto last = at + 1 < explanations_.size()
                        ? explanation_lits_.begin() + explanations_[at + 1].start
                        : explanation_lits_.end();
  out.insert(out.end(), first, last);
}

}  // namespace tiltsat
