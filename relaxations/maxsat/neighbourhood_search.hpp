#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "relaxations/maxsat/incumbent.hpp"
#include "relaxations/maxsat/relaxed_cnf.hpp"
#include "solver/temporary_bound.hpp"

namespace tiltsat {

// Asks the solver for cheaper solutions near the best one: every decision takes its sign from that,
// and assumptions may pin most of it. The three ways share what they learn, and return their work.
class NeighbourhoodSearch {
 public:
  NeighbourhoodSearch(RelaxedCnf& relaxed, Incumbent& best);

  // Pins nothing, so this one is complete. It tries each failed wish as granted first.
  std::uint64_t descend(std::uint64_t budget);
  // Insists on a failed wish, and pins all but the variables that clauses connect to it.
  std::uint64_t free_variables(std::uint64_t budget);
  // Insists on a failed wish, on the heavier ones that are granted, and on most of its equals.
  std::uint64_t free_wishes(std::uint64_t budget);

 private:
  template <class Pin>
  std::uint64_t explore(std::uint64_t budget, std::uint64_t work_per_try, double& free_share,
                        Pin pin);
  Outcome ask(std::uint64_t work_limit);
  void catch_up();
  template <class IsTrue>
  Penalty move_to(IsTrue is_true);
  void demand_less();
  bool is_settled(Var var) const;
  std::vector<bool> surroundings(Var start, std::size_t size);
  std::uint64_t work() const { return solver_->work() + bookkeeping_; }

  RelaxedCnf& relaxed_;
  Incumbent& best_;
  std::unique_ptr<Solver> solver_;
  Lit tie_;  // Lets a solution cost as much as the best, so that the search can cross a plateau.
  Random random_;
  Ragged<std::uint32_t> occurrences_;  // Per variable.

  PerVar<Lit> signs_;  // The solution in the middle.
  std::vector<Wish> failed_;
  Penalty cost_ = Incumbent::kNoCost;
  std::optional<TemporaryBound> bound_;  // On the weight of the failed wishes: at most `cost_`.
  std::vector<Lit> pinned_;
  double free_variable_share_ = 0.2;
  double free_wish_share_ = 0.2;
  std::uint64_t bookkeeping_ = 0;
};

}  // namespace tiltsat
