#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solver/search/trail.hpp"

namespace tiltsat {

// Orders variables by how much they took part in recent conflicts (VSIDS).
class Activity {
 public:
  void grow(std::uint32_t var_count);

  // Rewards `vars`, and lets all earlier rewards fade by the factor `decay`.
  void bump(std::span<const Var> vars, double decay);

  // Must be told of every variable that becomes unassigned.
  void release(Var var) {
    if (slots_[var] == kAbsent) insert(var);
  }

  // The trail must not be complete.
  Var most_active_open(const Trail& trail);
  bool outranks(Var a, Var b) const { return scores_[a] > scores_[b]; }

 private:
  static constexpr std::uint32_t kAbsent = ~0U;

  void insert(Var var);
  void pop();
  void sift_up(Var var, std::uint32_t slot);
  void place(Var var, std::uint32_t slot) {
    heap_[slot] = var;
    slots_[var] = slot;
  }

  PerVar<double> scores_;
  PerVar<std::uint32_t> slots_;
  std::vector<Var> heap_;
  double reward_ = 1;
};

}  // namespace tiltsat
