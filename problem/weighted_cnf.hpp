#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "solver/literal.hpp"
#include "solver/ragged.hpp"

namespace tiltsat {

// A sum of weights of soft clauses. That of all is below 2^64 - 1.
using Penalty = std::uint64_t;

// 0 or 1 per variable, variable 0 included.
using Assignment = PerVar<std::uint8_t>;

inline bool holds(Lit lit, const Assignment& values) {
  return (values[lit.var()] != 0) != lit.negated();
}

// A MaxSAT instance over the variables 1 to `variables`. No stored clause repeats a variable.
class WeightedCnf {
 public:
  // Both reorder `lits`, and skip a clause that can never count.
  void add_hard(std::vector<Lit>& lits);
  // False if the weights would sum past their limit.
  [[nodiscard]] bool add_soft(std::vector<Lit>& lits, Penalty weight);
  void declare(std::uint32_t variables) { variables_ = std::max(variables_, variables); }

  std::uint32_t variables() const { return variables_; }
  const Ragged<Lit>& hard() const { return hard_; }
  const Ragged<Lit>& soft() const { return soft_; }
  std::uint64_t size() const { return hard_.items().size() + soft_.items().size(); }
  std::span<const Penalty> weights() const { return weights_; }
  // The weight of the empty soft clauses, which are not stored.
  Penalty unavoidable() const { return unavoidable_; }
  Penalty total() const { return total_; }
  // Of the stored soft clauses; 1 if there are none.
  double mean_weight() const {
    return soft_.empty() ? 1 : static_cast<double>(total_ - unavoidable_) / soft_.size();
  }

  // Nothing if a hard clause is false.
  std::optional<Penalty> cost_of(const Assignment& values) const;

  std::vector<std::string> warnings;

 private:
  bool tidy(std::vector<Lit>& lits);

  std::uint32_t variables_ = 0;
  Ragged<Lit> hard_;
  Ragged<Lit> soft_;
  std::vector<Penalty> weights_;
  Penalty unavoidable_ = 0;
  Penalty total_ = 0;
};

struct MaxSatResult {
  std::optional<Penalty> cost;  // Of `values`; nothing if no solution was found.
  Assignment values;
  Penalty lower_bound = 0;
  bool unsatisfiable = false;  // The hard clauses are.

  bool is_optimal() const { return cost == lower_bound; }
};

}  // namespace tiltsat
