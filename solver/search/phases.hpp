#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solver/search/trail.hpp"

namespace tiltsat {

// The signs for decisions. Saved phases repeat the last assignment; target phases head back to the
// longest conflict-free one, which pays on satisfiable inputs.
class Phases {
 public:
  void grow(std::uint32_t var_count) {
    for (auto v = static_cast<std::uint32_t>(saved_.size()); v < var_count; ++v)
      saved_.push_back(~Lit{Var{v}});
    target_.resize(var_count, kNone);
    best_.resize(var_count, kNone);
  }

  PerVar<Lit>& saved() { return saved_; }
  Lit target(Var var) const { return target_[var] == kNone ? saved_[var] : target_[var]; }

  void record_conflict_free(std::span<const Lit> lits) {
    keep_if_longer(lits, target_, target_size_);
    keep_if_longer(lits, best_, best_size_);
  }

  void restore_best() {
    for (const Lit lit : best_)
      if (lit != kNone) saved_[lit.var()] = lit;
    best_size_ = 0;
  }
  void set_all(bool negated) {
    for (Lit& lit : saved_) lit = Lit{lit.var(), negated};
  }
  void forget_target() { forget(target_, target_size_); }
  void forget_best() { forget(best_, best_size_); }

 private:
  static constexpr Lit kNone = kTrue;

  static void keep_if_longer(std::span<const Lit> lits, PerVar<Lit>& kept, std::size_t& size) {
    if (lits.size() <= size) return;
    for (const Lit lit : lits) kept[lit.var()] = lit;
    size = lits.size();
  }
  static void forget(PerVar<Lit>& kept, std::size_t& size) {
    if (size > 0) kept.assign(kept.size(), kNone);
    size = 0;
  }

  PerVar<Lit> saved_;
  PerVar<Lit> target_;
  PerVar<Lit> best_;
  std::size_t target_size_ = 0;
  std::size_t best_size_ = 0;
};

}  // namespace tiltsat
