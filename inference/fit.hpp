#pragma once

#include <span>
#include <vector>

#include "inference/count/measure.hpp"
#include "inference/linear.hpp"
#include "solver/interrupt.hpp"

namespace tiltsat {

// Among the distributions that meet linear demands, the one of maximum entropy has the form
// prior · exp(λ · sums), and λ minimises a convex function whose gradient is the demands' error.

struct FitLimits {
  int steps = 200;
  double accuracy = 1e-11;
  std::uint64_t work = ~std::uint64_t{0};  // The measure's total.
  const Interrupt* interrupt = &kNeverInterrupted;
};

struct Fit {
  bool converged = false;  // It cannot when no distribution meets the demands.
  // If the demands lie on a face of the hull: log weights that leave the models off it far more
  // mass.
  PerLit<double> near_face = {};
};

// Adds λ to the log weights, by Newton's method, and leaves the measure weighed with them.
Fit fit(Measure& measure, std::span<const Demand> demands, PerLit<double>& log_weights,
        const FitLimits& limits);

// The change in λ that changes the demands' sums by `change`, to first order.
std::vector<double> newton_step(Measure& measure, std::span<const Demand> demands,
                                std::span<const double> change, double damping);

// The change in the log weights that goes with a change in λ.
PerLit<double> scores_of(std::span<const Demand> demands, std::span<const double> lambda,
                         std::size_t literal_count);

// Turns demands for a probability of 0 or 1 into weights of 0, and returns the others.
std::vector<Demand> impose_certain(std::span<const Demand> demands, PerLit<double>& log_weights);

}  // namespace tiltsat
