#pragma once

#include <optional>
#include <vector>

#include "solver/search/solver.hpp"

namespace tiltsat {

// Visits each model once, in constant memory. It walks the tree of decisions depth first and hands
// the path to the solver as assumptions, so no model needs a blocking clause.
class Enumerator {
 public:
  // With a projection, models that agree on its literals count as one.
  explicit Enumerator(Solver& solver, std::optional<std::vector<Lit>> projection = std::nullopt)
      : solver_{solver}, projection_{std::move(projection)} {}

  // After `satisfiable` the solver holds the next model; `unsatisfiable` means that none is left.
  Outcome next();

  // Whether it is known, without more search, that no model is left.
  bool exhausted() const { return exhausted_; }

 private:
  Outcome descend_to_projection();
  void extend_path(std::uint32_t last_level);
  void turn();

  Solver& solver_;
  std::optional<std::vector<Lit>> projection_;
  std::vector<Lit> path_;
  std::vector<std::uint32_t> forks_;  // Positions in the path whose other branch is still to come.
  bool exhausted_ = false;
};

}  // namespace tiltsat
