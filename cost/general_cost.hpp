#pragma once

#include <cstdint>
#include <functional>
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

// A cost term given as code. It gets the frequencies of its atoms, fills in its slopes and returns
// its value.
using CostFunction =
    std::function<double(std::span<const double> frequencies, std::span<double> slopes)>;

struct CodedTerm {
  std::vector<std::uint32_t> inputs;  // Among the frequencies that the other terms read.
  CostFunction function;
};

// The mean of a problem's squared errors and other terms, over the frequencies of its parameters.
class GeneralCost {
 public:
  GeneralCost(TargetCost targets, TermSum terms, std::span<const CodedTerm> coded,
              std::vector<Reading> readings)
      : targets_{std::move(targets)},
        terms_{std::move(terms)},
        coded_{coded},
        readings_{std::move(readings)} {}

  std::size_t dimension() const { return targets_.rates().size(); }

  // Not a number where a term is undefined.
  double value(std::span<const double> frequencies);
  // Returns the value too. An undefined slope becomes 0, and an infinite one large.
  double gradient(std::span<const double> frequencies, std::vector<double>& slopes);

 private:
  double evaluate_coded();

  TargetCost targets_;
  TermSum terms_;
  std::span<const CodedTerm> coded_;
  std::vector<Reading> readings_;
  std::vector<double> inputs_;
  std::vector<double> coded_slopes_;  // Per input, from the last `value`.
};

// A local minimiser among all frequencies, whether or not models can have them.
std::vector<double> minimize_in_box(GeneralCost& cost);

}  // namespace tiltsat
