#pragma once

#include <memory>
#include <vector>

#include "relaxations/maxsat/incumbent.hpp"
#include "relaxations/maxsat/relaxed_cnf.hpp"
#include "relaxations/maxsat/totalizer.hpp"

namespace tiltsat {

// Raises the lower bound by cores: sets of wishes that cannot all hold. Each core's cheapest weight
// is paid, and a new wish says that only one of its members fails (OLL; Andres, Kaufmann, Matheis
// and Schaub, 2012). Heavy wishes come first, and new ones wait until the old ones have a model.
class CoreSearch {
 public:
  CoreSearch(RelaxedCnf& relaxed, Incumbent& best);

  // Returns the work done.
  std::uint64_t run(std::uint64_t budget);

 private:
  // Fewer than `count` inputs of a totalizer are true. Without one, `count` is 0.
  struct Goal {
    std::size_t totalizer = 0;
    std::uint32_t count = 0;
  };
  struct Owed {
    Goal goal;
    Penalty weight;
  };

  void choose_assumptions();
  void harden();
  void lower_stratum();
  std::vector<Lit> shrunk(std::vector<Lit> core, std::uint64_t work_limit);
  void pay_for(std::span<const Lit> core);
  void add_owed_wishes();
  void add_wish(Wish wish, Goal goal);

  RelaxedCnf& relaxed_;
  Incumbent& best_;
  std::unique_ptr<Solver> solver_;
  std::vector<Lit> wishes_;
  PerVar<Penalty> weights_;  // What is left of each wish's weight.
  PerVar<Goal> goals_;
  std::vector<Totalizer> totalizers_;
  std::vector<Owed> owed_;
  std::vector<Lit> assumptions_;
  Penalty paid_;
  Penalty stratum_ = Incumbent::kNoCost;  // The least weight that is assumed.
};

}  // namespace tiltsat
