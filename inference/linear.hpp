#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "solver/literal.hpp"

namespace tiltsat {

struct Summand {
  Lit lit;
  double coefficient = 1;
};

// A weighted sum of the probabilities of literals. That of kTrue is 1.
using Linear = std::vector<Summand>;

inline double value_of(const Linear& linear, const PerLit<double>& probabilities) {
  double sum = 0;
  for (const auto [lit, coefficient] : linear) sum += coefficient * probabilities[lit];
  return sum;
}

inline void add_to(PerLit<double>& scores, const Linear& linear, double factor) {
  for (const auto [lit, coefficient] : linear) scores[lit] += factor * coefficient;
}

// What a target or a linear cost asks of the distribution: that `sum` be `value`.
struct Demand {
  std::string_view name;
  Linear sum;
  double value;
  Linear denominator = {};  // Of a conditional cost, which has no meaning where this is 0.

  bool is_plain() const { return sum.size() == 1 && sum[0].coefficient == 1; }
};

}  // namespace tiltsat
