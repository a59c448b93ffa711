#include "solver/program/program.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

namespace tiltsat {

void Program::add_rule(HeadKind kind, std::span<const Var> head, std::span<const Lit> body) {
  body_buffer_.clear();
  for (const Lit lit : body) body_buffer_.push_back({lit, 1});
  add_buffered_rule(kind, head, static_cast<Weight>(body.size()));
}

void Program::add_weight_rule(HeadKind kind, std::span<const Var> head, std::span<const Term> body,
                              Weight bound) {
  body_buffer_.clear();
  for (const Term& term : body) {
    assert(term.weight >= 0);
    if (bound > 0 && term.weight > 0) body_buffer_.push_back(term);
  }
  add_buffered_rule(kind, head, std::max<Weight>(bound, 0));
}

void Program::add_buffered_rule(HeadKind kind, std::span<const Var> head, Weight bound) {
  Weight total = 0;
  Weight lightest = std::numeric_limits<Weight>::max();
  for (const Term& term : body_buffer_) {
    total += term.weight;
    lightest = std::min(lightest, term.weight);
  }
  if (total < bound || (kind == HeadKind::choice && head.empty())) return;
  Shape shape{bound, kind, total - bound < lightest};

  head_buffer_.assign(head.begin(), head.end());
  std::ranges::sort(head_buffer_);
  head_buffer_.erase(std::unique(head_buffer_.begin(), head_buffer_.end()), head_buffer_.end());

  // Naming the body keeps the translation linear in heads plus body.
  if (head.empty() ? !shape.needs_all : head_buffer_.size() > 1 && body_buffer_.size() > 1) {
    const Var named = add_atom();
    store({&named, 1}, {bound, HeadKind::disjunction, shape.needs_all});
    body_buffer_.assign(1, {Lit{named}, 1});
    shape = {1, kind, true};
  }
  if (!head.empty()) return store(head_buffer_, shape);
  clause_buffer_.clear();
  for (const Term& term : body_buffer_) clause_buffer_.push_back(~term.lit);
  add_clause(clause_buffer_);
}

void Program::store(std::span<const Var> head, Shape shape) {
  heads_.push(head);
  bodies_.push(body_buffer_);
  shapes_.push_back(shape);
}

void Program::add_minimize(std::int32_t priority, std::span<const Term> terms) {
  std::vector<Term>& sum = objective_[priority];
  sum.insert(sum.end(), terms.begin(), terms.end());
}

// A vertex is derived once each edge into it is absent or comes from a derived vertex. That reaches
// every vertex exactly when there is no cycle, so the unfounded-set check does the work.
void Program::require_acyclic(std::span<const Edge> edges) {
  struct Vertex {
    Var derived;
    std::vector<Lit> cleared_edges;
  };
  std::map<std::uint32_t, Vertex> vertices;
  for (const Edge& edge : edges)
    for (const std::uint32_t end : {edge.from, edge.to})
      if (!vertices.contains(end)) vertices[end].derived = add_atom();
  for (const Edge& edge : edges) {
    const Var present = add_atom();
    const Var cleared = add_atom();
    add_rule(HeadKind::disjunction, {&present, 1}, std::array{edge.condition});
    add_rule(HeadKind::disjunction, {&cleared, 1}, std::array{~Lit{present}});
    add_rule(HeadKind::disjunction, {&cleared, 1}, std::array{Lit{vertices[edge.from].derived}});
    vertices[edge.to].cleared_edges.emplace_back(cleared);
  }
  for (const auto& [number, vertex] : vertices) {
    add_rule(HeadKind::disjunction, {&vertex.derived, 1}, vertex.cleared_edges);
    add_clause(std::array{Lit{vertex.derived}});
  }
}

void Program::keep_atoms(const PerVar<bool>& kept) {
  const Ragged<Var> heads = std::exchange(heads_, {});
  const Ragged<Term> bodies = std::exchange(bodies_, {});
  const std::vector<Shape> shapes = std::exchange(shapes_, {});
  for (std::uint32_t r = 0; r < heads.size(); ++r) {
    if (!kept[heads[r].front()]) continue;
    body_buffer_.assign(bodies[r].begin(), bodies[r].end());
    store(heads[r], shapes[r]);
  }
  for (const Ragged<Lit> all = std::exchange(one_ofs_, {}); const auto lits : all)
    if (kept[lits.front().var()]) one_ofs_.push(lits);
}

Lit Program::all_of(std::span<const Lit> lits) {
  if (lits.empty()) return kTrue;
  if (lits.size() == 1) return lits[0];
  const Var named = add_atom();
  add_rule(HeadKind::disjunction, {&named, 1}, lits);
  return Lit{named};
}

Lit Program::any_of(std::span<const Lit> lits) {
  std::vector<Lit> negated;
  negated.reserve(lits.size());
  for (const Lit lit : lits) negated.push_back(~lit);
  return ~all_of(negated);
}

}  // namespace tiltsat
