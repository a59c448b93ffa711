#include "sampling/guide.hpp"

#include <algorithm>

namespace tiltsat {
namespace {

Ragged<Lit> other_choices(const Task& task) {
  PerVar<bool> taken(task.translation.theory.var_count);
  for (const Lit lit : task.parameters) taken[lit.var()] = true;
  std::vector<Lit> others;
  for (const Var var : task.translation.choices) {
    if (!taken[var]) others.emplace_back(var);
    taken[var] = true;
  }
  Ragged<Lit> tiers;
  tiers.push(others);
  return tiers;
}

}  // namespace

Guide::Guide(const Task& task, const PolicyChoice& policy, std::uint64_t seed)
    : task_{task},
      policy_{policy.make()},
      ranking_{task.parameters, other_choices(task)},
      random_{seed},
      tally_{task.counted.size()},
      scores_(task.parameters.size()) {}

std::span<const Lit> Guide::rank(std::uint64_t horizon) {
  if (!policy_) return {};
  tally_.deficits(task_.cost.rates(), deficits_);
  const double remaining =
      std::max(1.0, static_cast<double>(horizon) - static_cast<double>(tally_.size));
  policy_->score({task_.cost.rates(), task_.cost.weights(), deficits_, remaining}, random_,
                 scores_);
  return ranking_.rank(scores_, random_);
}

}  // namespace tiltsat
