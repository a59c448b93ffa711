#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "solver/search/clause_store.hpp"
#include "solver/search/propagator.hpp"
#include "solver/search/trail.hpp"

namespace tiltsat {

// An assignment together with the constraints that extend it: what follows, and why. It makes no
// choices of its own.
class Deduction {
 public:
  Trail& trail() { return trail_; }
  const Trail& trail() const { return trail_; }
  ClauseStore& clauses() { return clauses_; }

  void grow(std::uint32_t var_count) {
    trail_.grow(var_count);
    clauses_.grow(var_count);
  }

  // Add cheap propagators first: one runs only when all before it are at rest.
  void add(std::unique_ptr<Propagator> propagator) {
    propagator->set_slot(static_cast<std::uint32_t>(propagators_.size()));
    propagators_.push_back(std::move(propagator));
  }

  void remove_last_propagator() { propagators_.pop_back(); }
  bool has_propagators() const { return !propagators_.empty(); }

  void decide(Lit lit) {
    trail_.open_level();
    trail_.assign(lit, Reason{});
  }

  // Returns false on a conflict.
  [[nodiscard]] bool propagate() {
    for (;;) {
      if (!clauses_.propagate(trail_, conflict_)) return false;
      const std::uint32_t settled = trail_.size();
      for (const auto& propagator : propagators_) {
        if (!propagator->propagate(trail_, conflict_)) return false;
        if (trail_.size() != settled) break;
      }
      if (trail_.size() == settled) return true;
    }
  }

  std::span<const Lit> conflict() const { return conflict_; }

  void backtrack(std::uint32_t level) {
    if (level >= trail_.level()) return;
    const std::uint32_t size = trail_.end_of(level);
    for (const auto& propagator : propagators_) propagator->undo_to(trail_, size);
    clauses_.undo_to(size);
    trail_.backtrack(level);
  }

  // The false literals that made `implied` true above the root. They may be stored in `scratch`.
  std::span<const Lit> antecedents(Lit implied, std::vector<Lit>& scratch) {
    assert(trail_.is_true(implied) && trail_.level(implied) > 0);
    const Reason& reason = trail_.reason(implied);
    if (reason.is_clause()) return clauses_[reason.ref()].lits().subspan(1);
    if (reason.is_binary()) return {&reason.other(), 1};
    scratch.clear();
    if (const Propagator* source = propagator_of(implied))
      source->explain(trail_, implied, scratch);
    return scratch;
  }

  const Propagator* propagator_of(Lit implied) const {
    const Reason& reason = trail_.reason(implied);
    return reason.is_lazy() ? propagators_[reason.propagator()].get() : nullptr;
  }

 private:
  Trail trail_;
  ClauseStore clauses_;
  std::vector<std::unique_ptr<Propagator>> propagators_;
  std::vector<Lit> conflict_;
};

}  // namespace tiltsat
