#pragma once

#include <cstdint>
#include <vector>

#include "solver/theory.hpp"

namespace tiltsat {

// What is open of a theory at the root, as a hypergraph. The vertices are the variables, then the
// loop nodes. The constraints are the long clauses, then the inequalities, then the loop supports.
// Learned clauses are no part of it: they would tie together what is independent.
struct Incidence {
  Incidence(const Theory& theory, const Trail& root);

  std::uint32_t var_count;
  const Loops& loops;
  Ragged<Lit> clauses;
  std::vector<Inequality> inequalities;
  Ragged<std::uint32_t> neighbours;   // Per vertex: by a binary clause, or a node and its variable.
  Ragged<std::uint32_t> members;      // Per constraint.
  Ragged<std::uint32_t> occurrences;  // Per vertex.

  std::uint32_t vertex_count() const { return neighbours.size(); }
  std::uint32_t first_support() const {
    return clauses.size() + static_cast<std::uint32_t>(inequalities.size());
  }
  std::uint32_t vertex_of(const Loops::Premise& premise) const {
    return premise.node == Loops::kExternal ? index(premise.lit.var()) : var_count + premise.node;
  }
};

}  // namespace tiltsat
