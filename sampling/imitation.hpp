#pragma once

// Lanes share one variable order, and fair coins in a fixed order miss rare literals that the
// solver's random orders find. Two things give lanes the solver's variety: variables with many
// consequences go first, and coins are biased to fit a pilot sample from the solver.

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "sampling/scalar_sampler.hpp"
#include "solver/definitions.hpp"
#include "solver/lanes/lanes.hpp"

namespace tiltsat {

// The inputs by falling number of implied literals. Those that `work_limit` leaves unprobed go
// last.
std::vector<Var> by_influence(const Definitions& definitions, Solver& solver,
                              std::uint64_t work_limit);

// Has the scalar sampler draw its next model. False if it was interrupted.
using DrawOne = std::function<bool()>;

// Distinct models from the solver, stored as lanes store them.
class Pilot {
 public:
  // Draws until it has seen enough of the rare literals. Nothing if `most` models do not suffice,
  // unless that is as many as a pilot ever takes.
  static std::optional<Pilot> draw(const ScalarSampler& scalar, const DrawOne& draw_one,
                                   std::uint64_t most);

  // Gives each input of the plan the bias under which the pilot is most likely.
  void fit_biases(Lanes& lanes, LanePlan& plan) const;

 private:
  void add(const Trail& model);

  std::vector<PerVar<Mask>> batches_;
  PerVar<bool> was_implied_;
  std::uint32_t size_ = 0;
};

}  // namespace tiltsat
