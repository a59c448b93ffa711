#pragma once

#include <vector>

#include "inference/count/measure.hpp"
#include "inference/linear.hpp"
#include "inference/space.hpp"
#include "problem/results.hpp"

namespace tiltsat {

// What the distribution is fitted to.
class Aims {
 public:
  // The targets, and the costs that are linear. Any other cost is minimised, and the frequencies at
  // its minimum stand in for it. The space must have a model.
  Aims(const Space& space, double tolerance, Ending& ending);

  std::span<const Demand> demands() const { return demands_; }
  bool rest_on_a_minimum() const { return rest_on_a_minimum_; }

  // Replaces the demands by the nearest that a distribution can meet, and reports if those are not
  // within the tolerance. False if none were found. `measure` speeds this up, and may be null.
  bool make_feasible(const Measure* measure);
  // Reports conditional costs that the fitted probabilities leave undefined or unmet.
  void check_conditions(const PerLit<double>& probabilities);

 private:
  void aim_at_minimum();
  bool meet_targets();
  bool meet_linear_costs(const Measure* measure);
  void move_to(std::span<const double> values);

  const Space& space_;
  double tolerance_;
  Ending& ending_;
  std::vector<Demand> demands_;
  std::vector<double> stated_values_;
  bool rest_on_a_minimum_ = false;
};

// Whether a cost is neither a target nor linear.
bool has_nonlinear_cost(const Problem& problem);

}  // namespace tiltsat
