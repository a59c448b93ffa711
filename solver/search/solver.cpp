#include "solver/search/solver.hpp"

#include <algorithm>
#include <cmath>

#include "solver/search/reduction.hpp"
#include "solver/search/vivifier.hpp"
#include "solver/search/walker.hpp"

namespace tiltsat {
namespace {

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
  deduction_.grow(var_count);
  analyzer_.grow(var_count);
  strategy_.grow(var_count);
}

Var Solver::add_var() {
  const Var var{trail().var_count()};
  grow(index(var) + 1);
  return var;
}

void Solver::add_clause(std::span<const Lit> lits) {
  backtrack(0);
  if (!trail().open_part(lits, scratch_) || !tidy_clause(scratch_)) return;
  if (scratch_.empty()) {
    refute();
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

void Solver::remove_last_propagator() {
  backtrack(0);
  deduction_.remove_last_propagator();
}

bool Solver::settle() {
  backtrack(0);
  if (!inconsistent_ && !deduction_.propagate()) refute();
  return !inconsistent_;
}

void Solver::refute() {
  if (!std::exchange(inconsistent_, true) && settings_.proof != nullptr) settings_.proof->add({});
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
  backtrack(0, false);
  return implied;
}

void Solver::probe_all(std::uint64_t work_limit) {
  const std::uint64_t start = work();
  for (std::uint32_t code = 0; code < 2 * trail().var_count(); ++code) {
    if (work() - start > work_limit || settings_.interrupt->raised()) return;
    probe(Lit::from_code(code));
  }
}

bool Solver::push(Lit lit) {
  if (trail().is_false(lit)) return false;
  deduction_.trail().open_level();
  if (trail().is_open(lit)) deduction_.trail().assign(lit, Reason{});
  if (deduction_.propagate()) return true;
  pop();
  return false;
}

bool Solver::leap(std::span<const Lit> lits) {
  begin({});
  if (!settle()) return false;
  Trail& trail = deduction_.trail();
  trail.open_level();
  for (const Lit lit : lits)
    if (trail.is_open(lit)) trail.assign(lit, Reason{});
  while (deduction_.propagate()) {
    if (trail.complete()) return !settings_.interrupt->raised();
    deduction_.decide(strategy_.decide());
  }
  deduction_.clauses().take_conflicting();
  backtrack(0, false);
  return false;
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
    } else if (trail().complete() || (request.ranked_suffice && has_decided_ranked())) {
      // An interrupt may have cut a propagator's last check short.
      return settings_.interrupt->raised() ? Outcome::unknown : Outcome::satisfiable;
    } else if (conflicts_ >= next_reduction_) {
      reduce();
    } else if (ranked_.empty() && strategy_.restart_due()) {
      backtrack(strategy_.restart(assumed_levels()));
    } else if (ranked_.empty() && signs_.empty() && conflicts_ >= next_rephasing_) {
      rephase();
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
  signs_ = request.signs;
  next_ranked_ = 0;
  strategy_.begin_search();
  rephasings_ = 0;
  next_rephasing_ = conflicts_ + settings_.mode_interval;
  next_ranked_at_level_.clear();
}

void Solver::learn_from_conflict() {
  ++conflicts_;
  std::uint32_t conflict_level = 0;
  for (const Lit lit : deduction_.conflict())
    conflict_level = std::max(conflict_level, trail().level(lit));
  if (conflict_level == 0) {
    refute();
    return;
  }
  backtrack(conflict_level);
  const Lesson& lesson = analyzer_.learn();
  strategy_.record_conflict(lesson);
  if (settings_.proof != nullptr) settings_.proof->add(lesson.clause);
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

bool Solver::has_decided_ranked() {
  while (next_ranked_ < ranked_.size() && !trail().is_open(ranked_[next_ranked_])) ++next_ranked_;
  return !ranked_.empty() && next_ranked_ == ranked_.size();
}

void Solver::decide() {
  if (!ranked_.empty()) {
    next_ranked_at_level_.push_back(next_ranked_);
    while (next_ranked_ < ranked_.size()) {
      const Lit lit = ranked_[next_ranked_++];
      if (trail().is_open(lit)) return deduction_.decide(lit);
    }
  }
  const Lit lit = strategy_.decide();
  deduction_.decide(signs_.empty() ? lit : signs_[index(lit.var())]);
}

void Solver::hand_over_to_activity() {
  // Backwards, so that the best-ranked sign of a variable wins.
  for (auto lit = ranked_.rbegin(); lit != ranked_.rend(); ++lit)
    strategy_.phases().saved()[lit->var()] = *lit;
  if (!ranked_.empty()) strategy_.phases().forget_target();
  ranked_ = {};
}

void Solver::vivify() {
  if (!settle()) return;
  const std::uint64_t allowance = (work() - vivified_at_) / 10;
  if (!Vivifier{deduction_, analyzer_, settings_.proof}.run(allowance)) refute();
  vivified_at_ = work();
}

// Saved phases can hold the search in one region for ever, so they are replaced now and then.
void Solver::rephase() {
  if (!settle()) return;
  Phases& phases = strategy_.phases();
  const std::uint64_t turn = rephasings_++;
  if (turn % 3 == 2) {
    phases.set_all(turn % 2 != 0);
  } else {
    phases.restore_best();
  }
  if (turn % 3 == 0 && !deduction_.has_propagators()) {
    walk(deduction_, phases.saved(), random_, (work() - walked_at_) / 10);
    walked_at_ = work();
  }
  phases.forget_target();
  next_rephasing_ = conflicts_ + settings_.mode_interval * (rephasings_ + 1);
}

void Solver::reduce() {
  if (ranked_.empty() && reductions_ % 2 == 1) vivify();
  // A checker may need the reasons of these, which are about to go.
  for (; settings_.proof != nullptr && proved_units_ < trail().end_of(0); ++proved_units_) {
    const Lit unit = trail()[proved_units_];
    if (!trail().reason(unit).is_decision()) settings_.proof->add({&unit, 1});
  }
  retire_learned(deduction_);
  deduction_.clauses().collect_garbage(deduction_.trail(), settings_.proof);
  const double stretch = std::sqrt(static_cast<double>(++reductions_));
  next_reduction_ = conflicts_ + static_cast<std::uint64_t>(
                                     stretch * static_cast<double>(settings_.reduce_interval));
}

void Solver::backtrack(std::uint32_t level, bool save_phases) {
  if (level >= trail().level()) return;
  strategy_.release(trail().since(trail().end_of(level)), save_phases);
  const std::uint32_t decisions = level - std::min(level, assumed_levels());
  if (decisions < next_ranked_at_level_.size()) {
    next_ranked_ = next_ranked_at_level_[decisions];
    next_ranked_at_level_.resize(decisions);
  }
  if (level < assumed_levels()) next_ranked_ = 0;
  deduction_.backtrack(level);
}

}  // namespace tiltsat
