#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "solver/propagators/inequality.hpp"
#include "solver/propagators/loops.hpp"
#include "solver/ragged.hpp"
#include "solver/search/solver.hpp"

namespace tiltsat {

// `head` is true exactly when the inequality holds.
struct Sum {
  Lit head;
  Inequality inequality;
};

// The constraints that the search and the lanes work on.
struct Theory {
  std::uint32_t var_count = 1;
  Ragged<Lit> clauses;
  std::vector<Sum> sums;
  Loops loops;

  Lit add_var() { return Lit{Var{var_count++}}; }
  std::uint64_t size() const { return clauses.items().size() + var_count; }

  // The clauses that are not yet true, without their false literals.
  Ragged<Lit> open_clauses(const Trail& trail) const;
  // Both directions of every sum, normalised under the root assignment, less those that always
  // hold.
  std::vector<Inequality> inequalities(const Trail& trail) const;
};

// `theory` must outlive the solver.
std::unique_ptr<Solver> make_solver(const Theory& theory, const SolverSettings& settings = {});

// Adds normalised inequalities, each in the cheapest form that propagates fully.
void add_inequalities(std::vector<Inequality> inequalities, Solver& solver);

}  // namespace tiltsat
