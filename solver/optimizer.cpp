#include "solver/optimizer.hpp"

#include <array>

#include "solver/theory.hpp"

namespace tiltsat {

Outcome Optimizer::improve() {
  Outcome outcome = costs_.empty() ? solver_.solve() : Outcome::unsatisfiable;
  while (!costs_.empty() && outcome == Outcome::unsatisfiable && priority_ < sums_.size()) {
    demand_improvement();
    outcome = solver_.solve({.assumptions = {&guard_, 1}});
    if (outcome != Outcome::unsatisfiable) break;
    solver_.add_clause(std::array{~guard_});
    Inequality optimal = at_most_best(priority_++);
    optimal.normalize(solver_.trail());
    add_inequalities({std::move(optimal)}, solver_);
    bound_ = nullptr;
  }
  if (outcome != Outcome::satisfiable) return outcome;
  costs_.assign(sums_.size(), 0);
  for (std::size_t priority = 0; priority < sums_.size(); ++priority)
    for (const auto [lit, weight] : sums_[priority])
      if (solver_.trail().is_true(lit)) costs_[priority] += weight;
  return outcome;
}

Inequality Optimizer::at_most_best(std::size_t priority) const {
  return Inequality{sums_[priority], costs_[priority] + 1}.negated();
}

void Optimizer::demand_improvement() {
  solver_.settle();
  if (bound_ == nullptr) {
    guard_ = Lit{solver_.add_var()};
    Inequality bound = at_most_best(priority_);
    bound.merge_terms(solver_.trail());
    // The guard outweighs any bound that can still come.
    bound.terms.insert(bound.terms.begin(), {~guard_, bound.total() + 1});
    auto propagator =
        std::make_unique<WeightPropagator>(std::vector{bound}, solver_.trail().var_count());
    bound_ = propagator.get();
    solver_.add_propagator(std::move(propagator));
    demanded_ = costs_[priority_];
  }
  bound_->raise_bound(0, demanded_ - (costs_[priority_] - 1));
  demanded_ = costs_[priority_] - 1;
}

}  // namespace tiltsat
