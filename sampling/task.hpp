#pragma once

#include <memory>
#include <span>
#include <vector>

#include "cost/general_cost.hpp"
#include "cost/target_cost.hpp"
#include "problem/problem.hpp"
#include "solver/program/translation.hpp"

namespace tiltsat {

// A problem in the solver's terms.
struct Task {
  // `problem` must outlive the task.
  explicit Task(const Problem& problem) : Task{problem, translate(problem.program)} {}
  Task(const Problem& problem, Translation translated);

  Translation translation;
  std::vector<Lit> columns;       // One per shown name.
  std::vector<Lit> sampling_set;  // With the atoms that the input offers for steering.
  std::vector<Lit> parameters;    // The variables that the cost depends on, each once.
  std::vector<Lit> counted;       // The parameters, then what only evaluations read.
  std::vector<Lit> target_lits;
  std::vector<Reading> target_readings;
  std::vector<Reading> evaluation_readings;

  // What the samplers steer by. Under a general cost these are the frequencies that minimise it.
  TargetCost cost;
  std::unique_ptr<GeneralCost> general_cost;

  // Per variable, how often branching should make it true, from the literal weights. Empty if none.
  PerVar<float> chances;

  // Adds the optimum of #minimize to the theory. False if that was interrupted.
  bool keep_optimal_models(const Interrupt& interrupt);
  // Makes these frequencies of the parameters what the samplers steer by.
  void aim_at(std::span<const double> frequencies);

  // The cost as the input states it.
  double stated_cost(std::span<const double> frequencies) const {
    return general_cost ? general_cost->value(frequencies) : cost.value(frequencies);
  }
};

}  // namespace tiltsat
