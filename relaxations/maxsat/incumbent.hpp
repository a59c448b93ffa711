#pragma once

#include <limits>

#include "relaxations/maxsat/options.hpp"

namespace tiltsat {

// What the searches share: the best solution so far, and what is proved about the optimum.
class Incumbent {
 public:
  static constexpr Penalty kNoCost = std::numeric_limits<Penalty>::max();

  Incumbent(const WeightedCnf& cnf, const MaxSatOptions& options) : cnf_{cnf}, options_{options} {
    result_.lower_bound = cnf.unavoidable();
    for (const auto clause : cnf.hard()) result_.unsatisfiable |= clause.empty();
  }

  const WeightedCnf& cnf() const { return cnf_; }
  const MaxSatOptions& options() const { return options_; }
  bool exists() const { return result_.cost.has_value(); }
  Penalty cost() const { return result_.cost.value_or(kNoCost); }
  const Assignment& values() const { return result_.values; }
  Penalty lower_bound() const { return result_.lower_bound; }
  bool is_final() const {
    return result_.unsatisfiable || result_.is_optimal() || options_.interrupt->raised();
  }

  // Keeps a better solution. The cost comes from the clauses, so no search can misreport it.
  void offer(Assignment values) {
    const std::optional<Penalty> offered = cnf_.cost_of(values);
    if (!offered || *offered >= cost()) return;
    result_.cost = offered;
    result_.values = std::move(values);
    if (options_.on_improvement) options_.on_improvement(*offered);
  }

  // Every solution that is better than the best costs at least this.
  void raise_lower_bound(Penalty bound) {
    result_.lower_bound = std::max(result_.lower_bound, std::min(bound, cost()));
  }
  void rule_out_better() {
    if (exists()) return raise_lower_bound(cost());
    result_.unsatisfiable = true;
  }

  MaxSatResult result() && { return std::move(result_); }

 private:
  const WeightedCnf& cnf_;
  const MaxSatOptions& options_;
  MaxSatResult result_;
};

}  // namespace tiltsat
