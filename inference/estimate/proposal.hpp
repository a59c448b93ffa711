#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "inference/space.hpp"
#include "solver/lanes/coach.hpp"

namespace tiltsat {

// Per step of the plan, the probability of its literal if each input followed its own weights.
std::vector<double> own_chances(const LanePlan& plan, const Definitions& definitions,
                                const Space& space, const PerLit<double>& log_weights);

// How lanes draw the models that hold some literals. It gives every such model a known, positive
// probability, so weights can correct it.
struct Proposal {
  Proposal(const Space& space, std::vector<Lit> given);
  Proposal(const Proposal&) = delete;
  Proposal& operator=(const Proposal&) = delete;

  const Space& space;
  std::vector<Lit> given;
  std::optional<Theory> without_loops;  // Lanes cannot check minimality under head cycles.
  std::unique_ptr<Solver> solver;
  bool has_models;
  Definitions definitions;
  LanePlan plan;
  std::optional<Coach> coach;
  std::vector<double> chances;    // Per step.
  std::size_t counted_steps = 0;  // The later ones only complete the model.
  // The chances are the distribution itself, so all weights are equal.
  bool is_faithful = false;

  std::unique_ptr<Solver> make_checker() const;
};

}  // namespace tiltsat
