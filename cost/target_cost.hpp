#pragma once

#include <span>
#include <vector>

#include "cost/squares.hpp"
#include "cost/tally.hpp"

namespace tiltsat {

// The mean of cost terms that are sums of squared errors.
class TargetCost {
 public:
  TargetCost(std::vector<SquaredError> errors, std::size_t parameters, std::size_t terms);

  // Per parameter, the frequency that minimises its errors, and their total weight.
  std::span<const double> rates() const { return rates_; }
  std::span<const double> weights() const { return weights_; }

  double value(const Tally& tally) const;
  double worst_error(const Tally& tally) const;

 private:
  std::vector<SquaredError> errors_;
  std::size_t terms_;
  std::vector<double> rates_;
  std::vector<double> weights_;
};

}  // namespace tiltsat
