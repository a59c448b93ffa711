#include "problem/weighted_cnf.hpp"

#include <limits>

namespace tiltsat {

bool WeightedCnf::tidy(std::vector<Lit>& lits) {
  const bool can_fail = tidy_clause(lits);
  if (!lits.empty()) declare(index(lits.back().var()));
  return can_fail;
}

void WeightedCnf::add_hard(std::vector<Lit>& lits) {
  if (tidy(lits)) hard_.push(lits);
}

bool WeightedCnf::add_soft(std::vector<Lit>& lits, Penalty weight) {
  if (!tidy(lits) || weight == 0) return true;
  if (weight >= std::numeric_limits<Penalty>::max() - total_) return false;
  total_ += weight;
  if (lits.empty()) {
    unavoidable_ += weight;
  } else {
    soft_.push(lits);
    weights_.push_back(weight);
  }
  return true;
}

std::optional<Penalty> WeightedCnf::cost_of(const Assignment& values) const {
  const auto fails = [&](std::span<const Lit> clause) {
    return std::ranges::none_of(clause, [&](Lit lit) { return holds(lit, values); });
  };
  for (const auto clause : hard_)
    if (fails(clause)) return std::nullopt;
  Penalty cost = unavoidable_;
  for (std::uint32_t c = 0; c < soft_.size(); ++c) cost += fails(soft_[c]) ? weights_[c] : 0;
  return cost;
}

}  // namespace tiltsat
