#pragma once

#include <cstdint>
#include <vector>

#include "solver/search/trail.hpp"

namespace tiltsat {

// A constraint that is not kept as clauses.
class Propagator {
 public:
  virtual ~Propagator() = default;

  // Runs when clauses and all earlier propagators have nothing left to derive. Returns false after
  // filling `conflict` with a valid clause of false literals, of any level.
  [[nodiscard]] virtual bool propagate(Trail& trail, std::vector<Lit>& conflict) = 0;

  // Runs just before the trail shrinks to `size`.
  virtual void undo_to(const Trail& trail, std::uint32_t size) = 0;

  // Appends false literals, all assigned before `implied`, that form a valid clause with it.
  virtual void explain(const Trail& trail, Lit implied, std::vector<Lit>& out) const = 0;

  void set_slot(std::uint32_t slot) { slot_ = slot; }

 protected:
  // `explain` finds the hint again in the reason of the implied literal.
  Reason because(std::uint32_t hint) const { return Reason::lazy(slot_, hint); }

 private:
  std::uint32_t slot_ = 0;
};

}  // namespace tiltsat
