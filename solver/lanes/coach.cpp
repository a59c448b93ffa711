#include "solver/lanes/coach.hpp"

#include <algorithm>

#include "solver/propagators/weights.hpp"

namespace tiltsat {

Coach::Coach(const Definitions& definitions, Solver& solver)
    : definitions_{definitions}, solver_{solver}, buckets_(2 * definitions.vars.size()) {
  for (const auto clause : definitions.clauses)
    file(std::ranges::max(clause, {}, [&](Lit lit) { return position(lit); }), clause);
}

void Coach::file(Lit last, std::span<const Lit> clause) {
  std::vector<std::uint32_t>& bucket = buckets_[last];
  bucket.push_back(static_cast<std::uint32_t>(clause.size() - 1));
  for (const Lit lit : clause)
    if (lit != last) bucket.push_back(lit.code());
}

bool Coach::replay(const Lanes& lanes, std::uint32_t lane, std::uint64_t work_limit) {
  ranked_.clear();
  for (const Var var : definitions_.order)
    ranked_.push_back(Lit{var, !lanes.is_true(Lit{var}, lane)});
  const Outcome outcome = solver_.solve({.branching = {ranked_}, .work_limit = work_limit});
  if (outcome != Outcome::satisfiable) return false;

  const Trail& model = solver_.trail();
  for (const Var var : definitions_.order) {
    if (definitions_.vars[var].role != Definitions::Role::input) continue;
    const Lit lit{var, model.is_false(Lit{var})};
    const bool implied = model.level(lit) == 0 || !model.reason(lit).is_decision();
    if (implied && !bucket_forces(lit)) close_gap(lit);
  }
  return true;
}

bool Coach::bucket_forces(Lit lit) const {
  const std::span<const std::uint32_t> bucket = buckets_[lit];
  const auto fails = [&](std::uint32_t code) {
    return solver_.trail().is_false(Lit::from_code(code));
  };
  for (std::size_t at = 0; at < bucket.size(); at += 1 + bucket[at])
    if (std::ranges::all_of(bucket.subspan(at + 1, bucket[at]), fails)) return true;
  return false;
}

void Coach::close_gap(Lit lit) {
  clause_.clear();
  if (solver_.trail().level(lit) > 0) {
    // Decisions follow the order, so resolving away the later literals always succeeds.
    bool resolved = false;
    const auto is_earlier = [&](Lit other) {
      resolved |= position(other) > position(lit);
      return position(other) < position(lit);
    };
    solver_.explain(lit, is_earlier, clause_);
    // The lanes' counters already see what an inequality derives from earlier literals.
    if (!resolved && dynamic_cast<const WeightPropagator*>(solver_.propagator_of(lit))) return;
  }
  clause_.push_back(lit);
  file(lit, clause_);
}

}  // namespace tiltsat
