#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "relaxations/maxsat/incumbent.hpp"
#include "solver/simplify/simplification.hpp"

namespace tiltsat {

// Making `lit` false costs `weight`.
struct Wish {
  Lit lit;
  Penalty weight;
};

// An instance as the solver needs it: simplified hard clauses, and a literal for each soft one.
class RelaxedCnf {
 public:
  explicit RelaxedCnf(Incumbent& best);

  const Theory& theory() const { return simplified_ ? simplified_->theory : original_; }
  // At most one per variable.
  std::span<const Wish> wishes() const { return wishes_; }
  Penalty unavoidable() const { return unavoidable_; }

  // The best solution, with values for the new variables: each is true if its clause is.
  Assignment best_values() const;
  // Offers the solution that a model of the theory stands for.
  void offer(const Trail& model);

 private:
  void add_wishes(const WeightedCnf& cnf);

  Incumbent& best_;
  Theory original_;
  std::vector<Wish> wishes_;
  Penalty unavoidable_;
  std::vector<std::span<const Lit>> named_clauses_;
  std::unique_ptr<Solver> completer_;
  std::optional<Simplification> simplified_;
};

}  // namespace tiltsat
