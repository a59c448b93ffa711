#include "solver/temporary_bound.hpp"

#include <array>

namespace tiltsat {

TemporaryBound::TemporaryBound(Solver& solver, Inequality inequality)
    : solver_{solver}, guard_{solver.add_var()} {
  solver.settle();
  inequality.merge_terms(solver.trail());
  // The guard outweighs any bound that can still come.
  const Weight outweighing = std::max(inequality.total() + 1, inequality.bound);
  inequality.terms.insert(inequality.terms.begin(), {~guard_, outweighing});
  auto propagator =
      std::make_unique<WeightPropagator>(std::vector{inequality}, solver.trail().var_count());
  propagator_ = propagator.get();
  solver.add_propagator(std::move(propagator));
}

TemporaryBound::~TemporaryBound() {
  solver_.remove_last_propagator();
  solver_.add_clause(std::array{~guard_});
}

void TemporaryBound::raise(Weight amount) {
  solver_.settle();
  propagator_->raise_bound(0, amount);
}

}  // namespace tiltsat
