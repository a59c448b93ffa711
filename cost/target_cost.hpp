#pragma once

#include <span>
#include <vector>

#include "cost/squares.hpp"

namespace tiltsat {

// The mean of cost terms that are sums of squared errors.
class TargetCost {
 public:
  TargetCost() = default;
  TargetCost(std::vector<SquaredError> errors, std::size_t parameters, std::size_t terms);

  // Per parameter, the frequency that minimises its errors, and their total weight.
  std::span<const double> rates() const { return rates_; }
  std::span<const double> weights() const { return weights_; }
  std::size_t term_count() const { return terms_; }

  double value(std::span<const double> frequencies) const;
  double worst_error(std::span<const double> frequencies) const;

 private:
  std::vector<SquaredError> errors_;
  std::size_t terms_ = 0;
  std::vector<double> rates_;
  std::vector<double> weights_;
};

}  // namespace tiltsat
