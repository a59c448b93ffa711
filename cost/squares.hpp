#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "cost/expression.hpp"

namespace tiltsat {

// weight · (target − frequency)²
struct SquaredError {
  std::uint32_t frequency;
  double target;
  double weight = 1;
};

// The term as a sum of positive multiples of squared errors, if it is written as one.
std::optional<std::vector<SquaredError>> as_squared_errors(const ExpressionGraph& graph,
                                                           NodeId term);

}  // namespace tiltsat
