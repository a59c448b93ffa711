#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "solver/ragged.hpp"
#include "solver/search/trail.hpp"

namespace tiltsat {

// The part of a program that completion does not capture: the atoms on positive cycles, called
// nodes, and the rules that can derive them. Nodes stay apart even where they share a literal.
struct Loops {
  static constexpr std::uint32_t kExternal = ~0U;

  struct Premise {
    Lit lit;
    std::uint32_t node = kExternal;  // Set for a positive atom of the head's own component.
    Weight weight = 1;
  };

  // Derives `head` once its true external and derived internal premises weigh at least `bound`.
  struct Support {
    std::uint32_t head;
    Lit body;  // False if the premises cannot reach the bound.
    Weight bound;
    bool needs_all;  // A plain conjunction, whose body is false as soon as a premise is.
    bool optional;   // The head may stay false, as in a choice rule.
  };

  std::vector<Lit> nodes;
  std::vector<std::uint32_t> component_ends;  // The nodes of a component are consecutive.
  std::vector<Support> supports;
  Ragged<Premise> premises;  // One row per support.
  // Per support, the other nodes of a disjunctive head that lie in the same component.
  Ragged<std::uint32_t> rivals;

  std::uint32_t component_start(std::size_t component) const {
    return component == 0 ? 0 : component_ends[component - 1];
  }
  std::uint32_t component_of(std::uint32_t node) const {
    return static_cast<std::uint32_t>(std::ranges::upper_bound(component_ends, node) -
                                      component_ends.begin());
  }
  bool has_head_cycles() const { return !rivals.items().empty(); }

  // For each node, the supports that derive it, and those that have it as a premise.
  Ragged<std::uint32_t> supports_by_head() const;
  Ragged<std::uint32_t> supports_by_premise() const;

  // Appends the false literals that keep `support` from deriving an unfounded set from outside.
  void blame(std::uint32_t support, const std::vector<bool>& in_set, const Trail& trail,
             std::vector<Lit>& out) const;
};

}  // namespace tiltsat
