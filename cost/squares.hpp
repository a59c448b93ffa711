#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "cost/expression.hpp"

namespace tiltsat {

// factor · left · right
struct Product {
  NodeId left;
  NodeId right;
  double factor;
};

// The term as a sum of products and squares, if it is written as one.
std::optional<std::vector<Product>> as_products(const ExpressionGraph& graph, NodeId term);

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
