#include "solver/search/solver.hpp"

#include <algorithm>
#include <cmath>

#include "solver/search/reduction.hpp"

namespace tiltsat {
namespace {

constexpr double kActivityDecay = 0.95;

std::uint64_t saturating_add(std::uint64_t a, std::uint64_t b) {
  return a + std::min(b, kUnlimited - a);
}

}  // namespace

Solver::Solver(std::uint32_t var_count, const SolverSettings& settings)
    : settings_{settings}, next_reduction_{settings.reduce_interval} {
  grow(std::max(var_count, 1U));
  deduction_.trail().assign(kTrue, Reason{});
}

void Solver::grow(std::uint32_t var_count) {
  for (std::uint32_t v = trail().var_count(); v < var_count; ++v) phases_.push_back(~Lit{Var{v}});
  deduction_.grow(var_count);
  analyzer_.grow(var_count);
  activity_.grow(var_count);
}

Var Solver::add_var() {
  const Var var{trail().var_count()};
  grow(index(var) + 1);
  return var;
}

void Solver::add_clause(std::span<const Lit> lits) {
  backtrack(0);
  scratch_.clear();
  for (const Lit lit : lits) {
    if (trail().is_true(lit)) return;
    if (trail().is_open(lit)) scratch_.push_back(lit);
  }
  if (!tidy_clause(scratch_)) return;
  if (scratch_.empty()) {
    inconsistent_ = true;
  } else if (scratch_.size() == 1) {
    deduction_.trail().assign(scratch_[0], Reason{});
    settle();
  } else {
    deduction_.clauses().add(scratch_, 0);
  }
}

void Solver::add_propagator(std::unique_ptr<Propagator> propagator) {
  backtrack(0);
  deduction_.add(std::move(propagator));
}

bool Solver::settle() {
  backtrack(0);
  inconsistent_ = inconsistent_ || !deduction_.propagate();
  return !inconsistent_;
}

std::optional<std::uint32_t> Solver::probe(Lit lit) {
  if (!settle() || trail().is_false(lit)) return std::nullopt;
  if (trail().is_true(lit)) return 0;
  const std::uint32_t before = trail().size();
  deduction_.decide(lit);
  if (!deduction_.propagate()) {
    learn_from_conflict();
    return std::nullopt;
  }
  const std::uint32_t implied = trail().size() - before - 1;
  backtrack(0);
  return implied;
}

Outcome Solver::solve(const SolveRequest& request) {
  begin(request);
  const std::uint64_t work_limit = saturating_add(work(), request.work_limit);
  const std::uint64_t patience_ends = saturating_add(conflicts_, request.branching.patience);
  while (!inconsistent_) {
    if (!deduction_.propagate()) {
      learn_from_conflict();
      if (!inconsistent_ && (work() > work_limit || settings_.interrupt->raised()))
        return Outcome::unknown;
    } else if (trail().level() < assumed_levels()) {
      if (!assume_next()) return Outcome::unsatisfiable;
    } else if (trail().complete()) {
      // An interrupt may have cut a propagator's last check short.
      return settings_.interrupt->raised() ? Outcome::unknown : Outcome::satisfiable;
    } else if (conflicts_ >= next_reduction_) {
      reduce();
    } else if (ranked_.empty() && restarts_.due()) {
      restart();
    } else {
      if (conflicts_ >= patience_ends) hand_over_to_activity();
      decide();
    }
  }
  refuted_prefix_ = 0;
  return Outcome::unsatisfiable;
}

void Solver::begin(const SolveRequest& request) {
  const auto differs = std::ranges::mismatch(assumptions_, request.assumptions);
  backtrack(static_cast<std::uint32_t>(differs.in1 - assumptions_.begin()));
  assumptions_.erase(differs.in1, assumptions_.end());
  assumptions_.insert(assumptions_.end(), differs.in2, request.assumptions.end());
  ranked_ = request.branching.ranked;
  next_ranked_ = 0;
  next_ranked_at_level_.clear();
}

void Solver::learn_from_conflict() {
  ++conflicts_;
  std::uint32_t conflict_level = 0;
  for (const Lit lit : deduction_.conflict())
    conflict_level = std::max(conflict_level, trail().level(lit));
  if (conflict_level == 0) {
    inconsistent_ = true;
    return;
  }
  backtrack(conflict_level);
  const Lesson& lesson = analyzer_.learn();
  activity_.bump(lesson.involved, kActivityDecay);
  restarts_.record_conflict(lesson.glue);
  if (lesson.clause.size() == 1) {
    backtrack(0);
    deduction_.trail().assign(lesson.clause[0], Reason{});
    return;
  }
  // A literal asserted above its assertion level is lost by a later backjump while its clause stays
  // unit. That is sound: the clause still raises a conflict as soon as it is falsified.
  const bool far = conflict_level - lesson.assertion_level > settings_.longest_backjump;
  backtrack(far ? conflict_level - 1 : lesson.assertion_level);
  deduction_.trail().assign(lesson.clause[0], deduction_.clauses().add(lesson.clause, lesson.glue));
}

bool Solver::assume_next() {
  const Lit lit = assumptions_[trail().level()];
  if (trail().is_false(lit)) {
    refuted_prefix_ = trail().level() + 1;
    return false;
  }
  if (trail().is_true(lit)) {
    deduction_.trail().open_level();
  } else {
    deduction_.decide(lit);
  }
  return true;
}

std::vector<Lit> Solver::core() {
  std::vector<Lit> core;
  if (refuted_prefix_ == 0) return core;
  const Lit refuted = assumptions_[refuted_prefix_ - 1];
  analyzer_.cut({&refuted, 1}, [](Lit) { return false; }, core);
  for (Lit& lit : core) lit = ~lit;
  core.push_back(refuted);
  return core;
}

void Solver::decide() {
  if (!ranked_.empty()) {
    next_ranked_at_level_.push_back(next_ranked_);
    while (next_ranked_ < ranked_.size()) {
      const Lit lit = ranked_[next_ranked_++];
      if (trail().is_open(lit)) return deduction_.decide(lit);
    }
  }
  deduction_.decide(phases_[activity_.most_active_open(trail())]);
}

void Solver::hand_over_to_activity() {
  // Backwards, so that the best-ranked sign of a variable wins.
  for (auto lit = ranked_.rbegin(); lit != ranked_.rend(); ++lit) phases_[lit->var()] = *lit;
  ranked_ = {};
}

void Solver::restart() {
  restarts_.record_restart();
  backtrack(assumed_levels());
}

void Solver::reduce() {
  reduce_learned(deduction_);
  const double stretch = std::sqrt(static_cast<double>(++reductions_));
  next_reduction_ = conflicts_ + static_cast<std::uint64_t>(
                                     stretch * static_cast<double>(settings_.reduce_interval));
}

void Solver::backtrack(std::uint32_t level) {
  if (level >= trail().level()) return;
  for (const Lit lit : trail().since(trail().end_of(level))) {
    phases_[lit.var()] = lit;
    activity_.release(lit.var());
  }
  const std::uint32_t decisions = level - std::min(level, assumed_levels());
  if (decisions < next_ranked_at_level_.size()) {
    next_ranked_ = next_ranked_at_level_[decisions];
    next_ranked_at_level_.resize(decisions);
  }
  deduction_.backtrack(level);
}

}  // namespace tiltsat
