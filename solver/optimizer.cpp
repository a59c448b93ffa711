#include "solver/optimizer.hpp"

#include <array>

#include "solver/theory.hpp"

namespace tiltsat {

Outcome Optimizer::improve() {
  Outcome outcome = costs_.empty() ? solver_.solve() : Outcome::unsatisfiable;
  while (!costs_.empty() && outcome == Outcome::unsatisfiable && priority_ < sums_.size()) {
    demand_improvement();
    outcome = solver_.solve({.assumptions = std::array{bound_->guard()}});
    if (outcome != Outcome::unsatisfiable) break;
    bound_.reset();
    Inequality optimal = at_most_best(priority_++);
    optimal.normalize(solver_.trail());
    add_inequalities({std::move(optimal)}, solver_);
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
  if (!bound_) {
    bound_.emplace(solver_, at_most_best(priority_));
    demanded_ = costs_[priority_];
  }
  bound_->raise(demanded_ - (costs_[priority_] - 1));
  demanded_ = costs_[priority_] - 1;
}

}  // namespace tiltsat
