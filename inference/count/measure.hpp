#pragma once

#include <limits>
#include <span>
#include <vector>

#include "inference/count/circuit.hpp"

namespace tiltsat {

// Weights are kept as logarithms, since counts pass 2^10000 and evidence may be as rare.
inline constexpr double kImpossible = -std::numeric_limits<double>::infinity();

double log_sum(double a, double b);

// A distribution over the models of a circuit: each node's chance of taking each branch.
class Measure {
 public:
  // `circuit` must outlive the measure.
  Measure(const Circuit& circuit, std::uint32_t var_count);

  // Makes a model's mass the product of its literals' weights. Returns the log of the total.
  double weigh(const PerLit<double>& log_weights);

  // Makes each node take the branch with the highest sum of scores, and returns the expected sum.
  // With `coins_stay`, nodes of the chance tier keep their chances.
  double maximize(const PerLit<double>& scores, bool coins_stay);

  // The probability of each literal that the circuit records.
  const PerLit<double>& marginals();
  // Each literal's covariance with the sum of the scores of the true literals.
  const PerLit<double>& covariances(const PerLit<double>& scores);

  const Circuit& circuit() const { return *circuit_; }
  std::span<const double> chances() const { return chances_; }
  std::size_t literal_count() const { return marginals_.size(); }
  std::uint64_t work() const { return passes_ * circuit_->work(); }

 private:
  double sum_along(Circuit::Id branch, const PerLit<double>& scores) const;
  void pass_down(Circuit::Id branch, double amount, PerLit<double>& per_lit);
  void start_descent(double at_root, PerLit<double>& per_lit);

  const Circuit* circuit_;
  std::vector<double> chances_;
  std::vector<double> flows_;  // Per branch, the probability of reaching it. Empty if outdated.
  std::vector<double> node_values_;
  std::vector<double> gains_;
  PerLit<double> marginals_;
  PerLit<double> covariances_;
  std::uint64_t passes_ = 0;
};

}  // namespace tiltsat
