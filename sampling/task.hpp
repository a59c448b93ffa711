#pragma once

#include <memory>
#include <vector>

#include "cost/target_cost.hpp"
#include "problem/problem.hpp"
#include "solver/program/translation.hpp"

namespace tiltsat {

// A problem in the solver's terms.
struct Task {
  explicit Task(const Problem& problem);

  Translation translation;
  std::vector<Lit> columns;      // One per shown name.
  std::vector<Lit> parameters;   // The variables that carry targets, each once.
  std::vector<Lit> target_lits;  // Per target: its parameter, or the negation of it.
  std::vector<std::uint32_t> target_parameters;
  std::vector<Lit> sampling_set;  // With the atoms that the input offers for steering.
  TargetCost cost;

  double target_frequency(std::size_t target, const Tally& tally) const;

 private:
  TargetCost merge_targets(const Problem& problem);
};

}  // namespace tiltsat
