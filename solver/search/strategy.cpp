#include "solver/search/strategy.hpp"

namespace tiltsat {

void Strategy::grow(std::uint32_t var_count) {
  phases_.grow(var_count);
  activity_.grow(var_count);
}

void Strategy::begin_search() {
  stable_ = false;
  conflicts_ = 0;
  switches_ = 0;
  began_at_ = trail_.work();
  phases_.forget_target();
  phases_.forget_best();
}

void Strategy::record_conflict(const Lesson& lesson) {
  ++conflicts_;
  activity_.bump(lesson.involved, stable_ ? 0.95 : 0.92);
  if (follows_target())
    phases_.record_conflict_free(trail_.between(0, trail_.end_of(trail_.level() - 1)));
  if (stable_) {
    luby_restarts_.record_conflict();
  } else {
    glue_restarts_.record_conflict(lesson.glue);
  }
}

void Strategy::release(std::span<const Lit> lits, bool save_phases) {
  for (const Lit lit : lits) {
    if (save_phases) phases_.saved()[lit.var()] = lit;
    activity_.release(lit.var());
  }
}

Lit Strategy::decide() {
  const Var var = activity_.most_active_open(trail_);
  return follows_target() ? phases_.target(var) : phases_.saved()[var];
}

bool Strategy::mode_is_over() const {
  return switches_ == 0 ? conflicts_ >= first_mode_conflicts_ : trail_.work() >= mode_ends_;
}

bool Strategy::restart_due() const {
  return (stable_ ? luby_restarts_.due() : glue_restarts_.due()) || mode_is_over();
}

std::uint32_t Strategy::restart(std::uint32_t floor) {
  if (mode_is_over()) {
    switch_mode();
    return floor;
  }
  if (stable_) {
    luby_restarts_.record_restart();
  } else {
    glue_restarts_.record_restart();
  }
  const Var next = activity_.most_active_open(trail_);
  std::uint32_t level = floor;
  while (level < trail_.level() && activity_.outranks(trail_[trail_.end_of(level)].var(), next))
    ++level;
  return level;
}

void Strategy::switch_mode() {
  if (switches_ == 0) first_mode_work_ = trail_.work() - began_at_;
  const std::uint64_t round = 1 + switches_++ / 2;
  stable_ = !stable_;
  mode_ends_ = trail_.work() + first_mode_work_ * round * round;
}

}  // namespace tiltsat
