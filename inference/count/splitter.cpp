#include "inference/count/splitter.hpp"

#include <algorithm>
#include <numeric>

#include "solver/random.hpp"

namespace tiltsat {
namespace {

ComponentKey salted(ComponentKey hash, Weight salt) {
  const auto half = [&](ComponentKey bits) {
    return Random::mix(static_cast<std::uint64_t>(bits) + salt);
  };
  return ComponentKey{half(hash >> 64)} << 64 | half(hash);
}

}  // namespace

Splitter::Splitter(const Incidence& graph, const Trail& trail, bool separate)
    : graph_{graph},
      trail_{trail},
      separate_{separate},
      foundation_{graph.loops},
      components_{{0, 0, graph.vertex_count(), 0, separate ? graph.members.size() : 0}},
      vertices_(graph.vertex_count()),
      constraints_(components_[0].end_constraint),
      vertex_waits_(vertices_.size()),
      constraint_waits_(graph.members.size()),
      waits_for_loop_(vertices_.size()),
      degrees_(vertices_.size()),
      hashes_(vertices_.size() + constraints_.size()) {
  std::iota(vertices_.begin(), vertices_.end(), 0);
  std::iota(constraints_.begin(), constraints_.end(), 0);
  Random random{0};
  for (ComponentKey& hash : hashes_) {
    hash = random.bits();
    hash = hash << 64 | random.bits();
  }
}

void Splitter::undo_to(const Mark& mark) {
  components_.resize(mark.components);
  vertices_.resize(mark.vertices);
  constraints_.resize(mark.constraints);
  foundation_.undo_to(mark.founded);
}

void Splitter::prepare(const Component& parent, std::vector<Lit>& assigned) {
  const std::uint32_t first_support = graph_.first_support();
  for (std::uint32_t i = parent.first_constraint; i < parent.end_constraint; ++i) {
    const std::uint32_t constraint = constraints_[i];
    constraint_waits_[constraint] = 1;
    if (constraint >= first_support) foundation_.try_support(constraint - first_support, trail_);
  }
  for (const std::uint32_t vertex :
       std::span{vertices_}.subspan(parent.first_vertex, parent.end_vertex - parent.first_vertex)) {
    degrees_[vertex] = waits_for_loop_[vertex] = 0;
    if (vertex >= graph_.var_count) {
      vertex_waits_[vertex] =
          separate_ && foundation_.is_pending(vertex - graph_.var_count, trail_) ? 1 : 0;
    } else if (const Lit lit{Var{vertex}}; trail_.is_open(lit)) {
      vertex_waits_[vertex] = 1;
    } else {
      assigned.push_back(lit ^ trail_.is_false(lit));
    }
  }
  work_ += 20 + parent.end_constraint - parent.first_constraint +
           2 * std::uint64_t{parent.end_vertex - parent.first_vertex};
}

void Splitter::split(std::size_t component, std::vector<Lit>& assigned,
                     std::vector<Var>& unconstrained) {
  const Component parent = components_[component];
  prepare(parent, assigned);
  for (std::uint32_t i = parent.first_vertex; i < parent.end_vertex; ++i) {
    const std::uint32_t seed = vertices_[i];
    if (vertex_waits_[seed] == 0 || seed >= graph_.var_count) continue;
    Component part{0, static_cast<std::uint32_t>(vertices_.size()), 0,
                   static_cast<std::uint32_t>(constraints_.size()), 0};
    reach(seed);
    if (separate_) gather(part);
    for (; !separate_ && i < parent.end_vertex; ++i) reach(vertices_[i]);
    part.end_vertex = static_cast<std::uint32_t>(vertices_.size());
    part.end_constraint = static_cast<std::uint32_t>(constraints_.size());
    if (separate_ && part.end_vertex == part.first_vertex + 1 &&
        part.end_constraint == part.first_constraint) {
      unconstrained.push_back(Var{seed});
      vertices_.pop_back();
    } else {
      components_.push_back(part);
    }
  }
  for (std::uint32_t i = parent.first_constraint; i < parent.end_constraint; ++i)
    constraint_waits_[constraints_[i]] = 0;
}

void Splitter::gather(Component& part) {
  const std::uint32_t clause_count = graph_.clauses.size();
  for (std::size_t next = part.first_vertex; next < vertices_.size(); ++next) {
    const std::uint32_t vertex = vertices_[next];
    part.key += hashes_[vertex];
    const auto neighbours = graph_.neighbours[vertex];
    const auto occurrences = graph_.occurrences[vertex];
    work_ += 4 + (neighbours.size() + occurrences.size()) / 2;
    for (const std::uint32_t neighbour : neighbours) reach(neighbour);
    for (const std::uint32_t constraint : occurrences) {
      if (constraint_waits_[constraint] == 0) continue;
      constraint_waits_[constraint] = 0;
      if (constraint < clause_count ? follow_clause(constraint, part.key)
                                    : follow_sum(constraint, part.key))
        constraints_.push_back(constraint);
    }
  }
}

bool Splitter::follow_clause(std::uint32_t constraint, ComponentKey& key) {
  const auto clause = graph_.clauses[constraint];
  work_ += 2 + clause.size();
  for (const Lit lit : clause)
    if (trail_.is_true(lit)) return false;
  for (const Lit lit : clause) {
    reach(index(lit.var()));
    ++degrees_[index(lit.var())];
  }
  key += hashes_[graph_.vertex_count() + constraint];
  return true;
}

// What is left of an inequality or a support is its open members and the weight that it lacks.
bool Splitter::follow_sum(std::uint32_t constraint, ComponentKey& key) {
  const auto members = graph_.members[constraint];
  work_ += 6 + 2 * members.size();
  Weight missing = 0;
  if (constraint < graph_.first_support()) {
    const Inequality& inequality = graph_.inequalities[constraint - graph_.clauses.size()];
    missing = inequality.bound;
    for (const auto [lit, weight] : inequality.terms) missing -= trail_.is_true(lit) ? weight : 0;
    if (missing <= 0) return false;
  } else {
    const std::uint32_t s = constraint - graph_.first_support();
    const Loops::Support& support = graph_.loops.supports[s];
    if (!foundation_.is_pending(support.head, trail_) || trail_.is_false(support.body))
      return false;
    missing = std::max<Weight>(foundation_.missing(s, trail_), 0);
    const auto is_pending = [&](std::uint32_t vertex) {
      return vertex >= graph_.var_count &&
             foundation_.is_pending(vertex - graph_.var_count, trail_);
    };
    if (std::ranges::any_of(members.subspan(1), is_pending)) {
      for (const std::uint32_t vertex : members) waits_for_loop_[vertex] = 1;
      waits_for_loop_[index(support.body.var())] = 1;
    }
  }
  for (const std::uint32_t vertex : members) {
    reach(vertex);
    ++degrees_[vertex];
  }
  key += salted(hashes_[graph_.vertex_count() + constraint], missing);
  return true;
}

}  // namespace tiltsat
