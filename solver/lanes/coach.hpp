#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solver/definitions.hpp"
#include "solver/lanes/lanes.hpp"

namespace tiltsat {

// Teaches a plan the clauses that keep its lanes alive. A bucket sees only earlier variables, so it
// misses values that the solver derives by way of later ones. The coach replays a dead lane through
// the solver and turns each such value into a clause over earlier variables.
class Coach {
 public:
  Coach(const Definitions& definitions, Solver& solver);

  // False if the solver needed more than `work_limit` to mend the lane.
  bool replay(const Lanes& lanes, std::uint32_t lane, std::uint64_t work_limit);

  // Gives the plan the theory's clauses and all that were learned.
  void update(LanePlan& plan) const { plan.load_clauses(buckets_); }

 private:
  std::uint32_t position(Lit lit) const { return definitions_.vars[lit.var()].position; }
  void file(Lit last, std::span<const Lit> clause);
  bool bucket_forces(Lit lit) const;
  void close_gap(Lit lit);

  const Definitions& definitions_;
  Solver& solver_;
  PerLit<std::vector<std::uint32_t>> buckets_;
  std::vector<Lit> ranked_;
  std::vector<Lit> clause_;
};

}  // namespace tiltsat
