#pragma once

#include "solver/propagators/weights.hpp"
#include "solver/search/solver.hpp"

namespace tiltsat {

// An inequality that binds while its guard is assumed, and leaves the solver with this object. What
// was learned from it holds the guard, and so falls away too. Only one can exist per solver.
class TemporaryBound {
 public:
  TemporaryBound(Solver& solver, Inequality inequality);
  TemporaryBound(const TemporaryBound&) = delete;
  TemporaryBound& operator=(const TemporaryBound&) = delete;
  ~TemporaryBound();

  Lit guard() const { return guard_; }
  // The bound may end up at most 1 above the total weight.
  void raise(Weight amount);

 private:
  Solver& solver_;
  Lit guard_;
  WeightPropagator* propagator_;
};

}  // namespace tiltsat
