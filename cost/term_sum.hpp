#pragma once

#include <span>
#include <vector>

#include "cost/expression.hpp"

namespace tiltsat {

// The value of every node, in the order of the graph.
void evaluate(const ExpressionGraph& graph, std::span<const double> frequencies,
              std::vector<double>& values);

// A sum of terms, with its gradient by reverse-mode differentiation.
class TermSum {
 public:
  // Both must outlive the sum.
  TermSum(const ExpressionGraph& graph, std::span<const NodeId> terms)
      : graph_{graph}, terms_{terms} {}

  double value(std::span<const double> frequencies);
  // Adds the slopes at the frequencies last given to `value`.
  void add_gradient(std::span<double> gradient);

 private:
  const ExpressionGraph& graph_;
  std::span<const NodeId> terms_;
  std::vector<double> values_;
  std::vector<double> adjoints_;
};

}  // namespace tiltsat
