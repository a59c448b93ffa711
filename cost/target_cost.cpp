#include "cost/target_cost.hpp"

#include <algorithm>
#include <cmath>

namespace tiltsat {

TargetCost::TargetCost(std::vector<SquaredError> errors, std::size_t parameters, std::size_t terms)
    : errors_{std::move(errors)}, terms_{terms}, rates_(parameters), weights_(parameters) {
  // A running mean, so that a lone target, or several equal ones, come out exactly.
  for (const auto [parameter, target, weight] : errors_) {
    weights_[parameter] += weight;
    rates_[parameter] += (target - rates_[parameter]) * (weight / weights_[parameter]);
  }
}

double TargetCost::value(std::span<const double> frequencies) const {
  double sum = 0;
  for (const auto [parameter, target, weight] : errors_) {
    const double error = target - frequencies[parameter];
    sum += weight * error * error;
  }
  return terms_ == 0 ? 0 : sum / static_cast<double>(terms_);
}

double TargetCost::worst_error(std::span<const double> frequencies) const {
  double worst = 0;
  for (const SquaredError& error : errors_)
    worst = std::max(worst, std::abs(error.target - frequencies[error.frequency]));
  return worst;
}

}  // namespace tiltsat
