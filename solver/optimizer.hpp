#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "solver/temporary_bound.hpp"

namespace tiltsat {

// Finds ever better models by branch and bound, one priority after the other.
class Optimizer {
 public:
  // `sums` are to be minimised, the most important first.
  Optimizer(Solver& solver, std::vector<std::vector<Term>> sums)
      : solver_{solver}, sums_{std::move(sums)} {}

  // After `satisfiable` the solver holds a better model. After `unsatisfiable` there is none, and
  // the solver has optimal models only.
  Outcome improve();

  // Of the best model so far; empty before the first.
  std::span<const Weight> costs() const { return costs_; }
  // Holds in the models that are no worse than the best at this priority.
  Inequality at_most_best(std::size_t priority) const;

 private:
  void demand_improvement();

  Solver& solver_;
  std::vector<std::vector<Term>> sums_;
  std::vector<Weight> costs_;
  std::size_t priority_ = 0;
  std::optional<TemporaryBound> bound_;  // On the current priority.
  Weight demanded_ = 0;
};

}  // namespace tiltsat
