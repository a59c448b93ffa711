#include "inference/count/incidence.hpp"

#include <algorithm>

namespace tiltsat {

Incidence::Incidence(const Theory& theory, const Trail& root)
    : var_count{theory.var_count}, loops{theory.loops}, inequalities{theory.inequalities(root)} {
  Ragged<std::uint32_t>::Entries pairs;
  const auto join = [&](std::uint32_t a, std::uint32_t b) {
    pairs.emplace_back(a, b);
    pairs.emplace_back(b, a);
  };
  std::vector<std::uint32_t> vertices;
  for (const Ragged<Lit> open = theory.open_clauses(root); const auto clause : open) {
    if (clause.size() == 2) {
      join(index(clause[0].var()), index(clause[1].var()));
      continue;
    }
    clauses.push(clause);
    vertices.clear();
    for (const Lit lit : clause) vertices.push_back(index(lit.var()));
    members.push(vertices);
  }
  for (const Inequality& inequality : inequalities) {
    vertices.clear();
    for (const Term& term : inequality.terms) vertices.push_back(index(term.lit.var()));
    members.push(vertices);
  }
  for (std::uint32_t s = 0; s < loops.supports.size(); ++s) {
    vertices.assign(1, var_count + loops.supports[s].head);
    for (const Loops::Premise& premise : loops.premises[s])
      if (premise.node != Loops::kExternal || root.is_open(premise.lit))
        vertices.push_back(vertex_of(premise));
    members.push(vertices);
  }
  for (std::uint32_t node = 0; node < loops.nodes.size(); ++node)
    if (root.is_open(loops.nodes[node])) join(var_count + node, index(loops.nodes[node].var()));

  neighbours = Ragged<std::uint32_t>::grouped(var_count + loops.nodes.size(), pairs);
  pairs.clear();
  for (std::uint32_t constraint = 0; constraint < members.size(); ++constraint)
    for (const std::uint32_t vertex : members[constraint]) pairs.emplace_back(vertex, constraint);
  occurrences = Ragged<std::uint32_t>::grouped(vertex_count(), pairs);
}

}  // namespace tiltsat
