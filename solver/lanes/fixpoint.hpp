#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include "solver/lanes/counters.hpp"
#include "solver/lanes/plan.hpp"
#include "solver/lanes/values.hpp"

namespace tiltsat {

// Computes the least model of a loop component in all lanes at once.
class Fixpoint {
 public:
  explicit Fixpoint(const LanePlan& plan)
      : plan_{plan},
        loops_{*plan.loops},
        derived_(loops_.nodes.size()),
        queued_(loops_.nodes.size()) {}

  const Mask& derived(std::uint32_t node) const { return derived_[node]; }

  // All external premises of the component must have their values.
  template <class P>
  void derive(std::uint32_t component, const Mask* values) {
    const std::uint32_t first = loops_.component_start(component);
    const std::uint32_t end = loops_.component_ends[component];
    std::fill(derived_.begin() + first, derived_.begin() + end, Mask{});
    for (std::uint32_t node = first; node < end; ++node)
      for (const std::uint32_t support : plan_.supports_by_head[node]) apply<P>(support, values);
    while (!next_wave_.empty()) {
      wave_.swap(next_wave_);
      next_wave_.clear();
      for (const std::uint32_t node : wave_) {
        queued_[node] = 0;
        for (const std::uint32_t support : plan_.supports_by_premise[node])
          apply<P>(support, values);
      }
    }
  }

  // The lanes in which exactly the derived nodes are true.
  template <class P>
  P stable(const Mask* values) const {
    P differs = P::none();
    for (std::uint32_t node = 0; node < derived_.size(); ++node)
      differs |= lanes_of<P>(loops_.nodes[node], values) ^ derived_[node];
    return ~differs;
  }

 private:
  template <class P>
  P holds(const Loops::Premise& premise, const Mask* values) const {
    return premise.node == Loops::kExternal ? lanes_of<P>(premise.lit, values)
                                            : P{derived_[premise.node]};
  }

  template <class P>
  P reaches_bound(std::uint32_t s, const Mask* values) {
    const Weight bound = loops_.supports[s].bound;
    const auto missing =
        std::span{digits_}.first(std::bit_width(static_cast<std::uint64_t>(bound)));
    fill(missing, bound - 1);
    P reached = P::none();
    for (const Loops::Premise& premise : loops_.premises[s])
      reached |= subtract(missing, std::min(premise.weight, bound), holds<P>(premise, values));
    return reached;
  }

  template <class P>
  void apply(std::uint32_t s, const Mask* values) {
    const Loops::Support& support = loops_.supports[s];
    const P known = derived_[support.head];
    P gained = ~known;
    if (support.optional) gained &= lanes_of<P>(loops_.nodes[support.head], values);
    if (support.needs_all) {
      for (const Loops::Premise& premise : loops_.premises[s]) gained &= holds<P>(premise, values);
    } else {
      gained &= reaches_bound<P>(s, values);
    }
    if (!gained.any()) return;
    (known | gained).store(derived_[support.head]);
    if (std::exchange(queued_[support.head], 1) == 0) next_wave_.push_back(support.head);
  }

  const LanePlan& plan_;
  const Loops& loops_;
  std::vector<Mask> derived_;
  std::vector<std::uint32_t> queued_;
  std::vector<std::uint32_t> wave_;
  std::vector<std::uint32_t> next_wave_;
  std::array<Mask, 64> digits_;
};

}  // namespace tiltsat
