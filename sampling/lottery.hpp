#pragma once

#include <vector>

#include "sampling/task.hpp"
#include "solver/model_rows.hpp"

namespace tiltsat {

inline constexpr double kLotteryTolerance = 1e-9;

// Weighted models: at most one more than there are parameters.
struct Lottery {
  ModelRows models;
  std::vector<double> probabilities = {};
  std::vector<double> frequencies = {};  // Of the task's counted literals.
  bool nearest = true;                   // No distribution has a lower cost.
};

// The lottery that meets the task's rates, or else the best that a budget finds. It has no models
// if it was interrupted. `certain` are literals that the rates demand, and that a model holds.
Lottery find_lottery(const Task& task, Solver& solver, std::span<const Lit> certain,
                     bool known_infeasible);

}  // namespace tiltsat
