#include "sampling/task.hpp"

namespace tiltsat {

Task::Task(const Problem& problem)
    : translation{translate(problem.program)},
      columns{translation(problem.shown.lits())},
      sampling_set{translation(problem.parameters)},
      cost{merge_targets(problem)} {
  if (!problem.sampling_set) return;
  for (const Lit lit : *problem.sampling_set) sampling_set.push_back(translation(lit));
}

TargetCost Task::merge_targets(const Problem& problem) {
  constexpr std::uint32_t kNone = ~0U;
  PerVar<std::uint32_t> parameter_of(translation.theory.var_count, kNone);
  std::vector<SquaredError> errors;
  for (const Target& target : problem.targets) {
    const Lit lit = translation(target.lit);
    std::uint32_t& parameter = parameter_of[lit.var()];
    if (parameter == kNone) {
      parameter = static_cast<std::uint32_t>(parameters.size());
      parameters.push_back(lit);
    }
    const bool same_sign = lit == parameters[parameter];
    errors.push_back(
        {parameter, same_sign ? target.probability : 1 - target.probability, target.weight});
    target_lits.push_back(lit);
    target_parameters.push_back(parameter);
  }
  return {std::move(errors), parameters.size(), problem.cost_terms};
}

double Task::target_frequency(std::size_t target, const Tally& tally) const {
  const std::uint32_t parameter = target_parameters[target];
  if (tally.size == 0 || target_lits[target] == parameters[parameter])
    return tally.frequency(parameter);
  return static_cast<double>(tally.size - tally.counts[parameter]) /
         static_cast<double>(tally.size);
}

}  // namespace tiltsat
