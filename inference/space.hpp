#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "inference/count/counter.hpp"
#include "sampling/task.hpp"
#include "solver/definitions.hpp"

namespace tiltsat {

// The models of a problem, and the mass that each has before any target is fitted. All literals
// here are the theory's.
struct Space {
  Space(const Problem& problem, const Task& task, const Interrupt& interrupt);

  const Problem& problem;
  const Task& task;
  const Theory& theory;
  const Interrupt& interrupt;

  std::unique_ptr<Solver> solver;  // It holds the theory and nothing else.
  Ragged<Side> coins;
  std::vector<Lit> evidence;
  // The variables that tell models apart, if not all do.
  std::optional<std::vector<Var>> projection;
  // What to decide first where values are drawn one after the other.
  std::vector<Var> drawing_order;
  Definitions definitions;  // With the coins first.
  PerVar<Tier> tiers;
  bool shares = false;  // One outcome of the coins may have several models.

  PerLit<double> prior;  // Log weights, of coins and literals.
  // Every value of the inputs has one model, and all numbers are on inputs. The prior then meets
  // the targets, and the models can be simulated.
  bool is_generative = false;

  bool needs_fit() const { return !is_generative && !task.parameters.empty(); }
  // Whether a literal can be made a constraint without changing how models share their mass.
  bool can_assert(Lit lit) const { return !shares || tiers[lit.var()] == Tier::chance; }
  // A counter whose circuit holds the given literals, and all that have numbers.
  Counter::Request counting(std::span<const Lit> recorded) const;

  // Tosses the coins a few times. True if an outcome had no model.
  bool finds_barren_outcome();

 private:
  void assign_tiers();
  bool put_targets_on_inputs(std::span<const Var> inputs);
};

}  // namespace tiltsat
