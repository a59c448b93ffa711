#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "cost/target_cost.hpp"
#include "cost/term_sum.hpp"

namespace tiltsat {

// Where an atom's frequency comes from: that of a counted variable, or its complement.
struct Reading {
  std::uint32_t counter;
  bool negated;

  double from(std::span<const double> frequencies) const {
    return negated ? 1 - frequencies[counter] : frequencies[counter];
  }
};

// The mean of a problem's squared errors and other terms, over the frequencies of its parameters.
class GeneralCost {
 public:
  GeneralCost(TargetCost targets, TermSum terms, std::vector<Reading> readings)
      : targets_{std::move(targets)}, terms_{std::move(terms)}, readings_{std::move(readings)} {}

  std::size_t dimension() const { return targets_.rates().size(); }

  // Not a number where a term is undefined.
  double value(std::span<const double> frequencies);
  // Returns the value too. An undefined slope becomes 0, and an infinite one large.
  double gradient(std::span<const double> frequencies, std::vector<double>& slopes);

 private:
  TargetCost targets_;
  TermSum terms_;
  std::vector<Reading> readings_;
  std::vector<double> inputs_;
};

// A local minimiser among all frequencies, whether or not models can have them.
std::vector<double> minimize_in_box(GeneralCost& cost);

}  // namespace tiltsat
