#include "sampling/variables.hpp"

namespace tiltsat {
namespace {

using Role = Definitions::Role;

// The inputs of the sampling set, then all others.
Ragged<Lit> random_tiers(const Task& task, const Definitions& definitions) {
  PerVar<bool> taken(definitions.vars.size());
  for (const Lit lit : task.parameters) taken[lit.var()] = true;
  std::vector<Lit> tier;
  const auto offer = [&](Var var) {
    if (definitions.vars[var].role != Role::input || taken[var]) return;
    taken[var] = true;
    tier.emplace_back(var);
  };
  Ragged<Lit> tiers;
  for (const Lit lit : task.sampling_set) offer(lit.var());
  tiers.push(tier);
  tier.clear();
  for (const Var var : definitions.order) offer(var);
  tiers.push(tier);
  return tiers;
}

// Seeking out rare values would tie targets to each other, and override weights.
std::vector<Lit> spread_choices(const Task& task, const Definitions& definitions) {
  std::vector<Lit> choices;
  if (!task.parameters.empty() || !task.chances.empty()) return choices;
  for (const Lit lit : task.sampling_set) choices.emplace_back(lit.var());
  if (choices.empty())
    for (const Var var : task.translation.choices) choices.emplace_back(var);
  tidy_clause(choices);
  std::erase_if(choices, [&](Lit lit) { return definitions.vars[lit.var()].role == Role::fixed; });
  return choices;
}

}  // namespace

Definitions order_variables(const Task& task, const Trail& root) {
  const std::vector<Var>& choices = task.translation.choices;
  std::vector<Var> preferred;
  preferred.reserve(task.parameters.size() + task.sampling_set.size() + choices.size());
  for (const Lit lit : task.parameters) preferred.push_back(lit.var());
  for (const Lit lit : task.sampling_set) preferred.push_back(lit.var());
  preferred.insert(preferred.end(), choices.begin(), choices.end());
  return find_definitions(task.translation.theory, root, preferred);
}

RandomChoices random_choices(const Task& task, const Definitions& definitions) {
  return {random_tiers(task, definitions), spread_choices(task, definitions), task.chances};
}

}  // namespace tiltsat
