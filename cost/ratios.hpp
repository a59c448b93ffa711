#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "cost/expression.hpp"

namespace tiltsat {

// offset + Σ slope · frequency. A frequency may come more than once.
struct Affine {
  std::vector<std::pair<std::uint32_t, double>> slopes = {};
  double offset = 0;
  bool operator==(const Affine&) const = default;
};

struct Ratio {
  Affine numerator;
  Affine denominator = {{}, 1};
  bool operator==(const Ratio&) const = default;
};

// For each term, the ratios whose squares it sums with positive factors, such as
// (0.4 - f(c)/f(q))^2. The terms are least where all numerators are 0. Nothing if any term has
// another form.
std::optional<std::vector<std::vector<Ratio>>> as_squared_ratios(const ExpressionGraph& graph,
                                                                 std::span<const NodeId> terms);

}  // namespace tiltsat
