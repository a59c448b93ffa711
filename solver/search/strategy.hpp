#pragma once

#include <cstdint>
#include <span>

#include "solver/search/activity.hpp"
#include "solver/search/analyzer.hpp"
#include "solver/search/phases.hpp"
#include "solver/search/restarts.hpp"

namespace tiltsat {

// The solver's own choice of decisions and restarts. It alternates between two modes that get equal
// work (Oh, 2015): a focused one that restarts often and finds short proofs, and a stable one that
// stays where it is and finds models.
class Strategy {
 public:
  Strategy(const Deduction& deduction, std::uint64_t first_mode_conflicts)
      : deduction_{deduction},
        trail_{deduction.trail()},
        first_mode_conflicts_{first_mode_conflicts} {}

  void grow(std::uint32_t var_count);
  Phases& phases() { return phases_; }

  // Each search starts focused: most of those that sampling makes are over in a few conflicts.
  void begin_search();
  // Call before backjumping.
  void record_conflict(const Lesson& lesson);
  // Call before the literals are unassigned.
  void release(std::span<const Lit> lits, bool save_phases);

  // The trail must not be complete.
  Lit decide();

  bool restart_due() const;
  // Returns the level to go back to: decisions above `floor` that would be made again are kept.
  std::uint32_t restart(std::uint32_t floor);

 private:
  // In long searches on programs, target phases pay in both modes. On plain clauses they slow
  // refutations down.
  bool follows_target() const { return stable_ || (switches_ > 0 && deduction_.has_propagators()); }
  bool mode_is_over() const;
  void switch_mode();

  const Deduction& deduction_;
  const Trail& trail_;
  Phases phases_;
  Activity activity_;
  GlueRestarts glue_restarts_;
  LubyRestarts luby_restarts_;

  bool stable_ = false;
  std::uint64_t conflicts_ = 0;  // In this search.
  std::uint64_t began_at_ = 0;   // In work.
  std::uint64_t first_mode_conflicts_;
  std::uint64_t first_mode_work_ = 0;
  std::uint64_t switches_ = 0;
  std::uint64_t mode_ends_ = 0;  // In work.
};

}  // namespace tiltsat
