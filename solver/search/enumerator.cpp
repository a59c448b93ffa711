#include "solver/search/enumerator.hpp"

namespace tiltsat {

Outcome Enumerator::next() {
  while (!exhausted_) {
    const Outcome outcome = solver_.solve({.assumptions = path_});
    if (outcome == Outcome::unknown) return outcome;
    if (outcome == Outcome::unsatisfiable) {
      while (!forks_.empty() && forks_.back() >= solver_.refuted_prefix()) forks_.pop_back();
      turn();
      continue;
    }
    if (!projection_) {
      extend_path(solver_.trail().level());
    } else if (descend_to_projection() == Outcome::unknown) {
      return Outcome::unknown;
    }
    turn();
    return Outcome::satisfiable;
  }
  return Outcome::unsatisfiable;
}

// Finds the model's projection again with its literals decided first, so that the path forks on
// those alone. Saved phases lead back to the model without search.
Outcome Enumerator::descend_to_projection() {
  std::vector<Lit> assumptions = path_;
  const Trail& trail = solver_.trail();
  for (const Lit lit : *projection_)
    if (trail.level(lit) > path_.size()) assumptions.push_back(lit ^ trail.is_false(lit));
  const Outcome outcome = solver_.solve({.assumptions = assumptions});
  assert(outcome != Outcome::unsatisfiable);
  if (outcome == Outcome::satisfiable) extend_path(static_cast<std::uint32_t>(assumptions.size()));
  return outcome;
}

void Enumerator::extend_path(std::uint32_t last_level) {
  const Trail& trail = solver_.trail();
  for (auto level = static_cast<std::uint32_t>(path_.size()); level < last_level; ++level) {
    if (trail.end_of(level) == trail.end_of(level + 1)) continue;  // An implied assumption.
    forks_.push_back(static_cast<std::uint32_t>(path_.size()));
    path_.push_back(trail[trail.end_of(level)]);
  }
}

void Enumerator::turn() {
  exhausted_ = forks_.empty();
  if (exhausted_) return;
  path_.resize(forks_.back() + 1);
  path_.back() = ~path_.back();
  forks_.pop_back();
}

}  // namespace tiltsat
