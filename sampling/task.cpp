#include "sampling/task.hpp"

namespace tiltsat {

Task::Task(const Problem& problem)
    : translation{translate(problem.program)},
      columns{translation(problem.shown.lits())},
      sampling_set{translation(problem.parameters)} {
  if (problem.sampling_set)
    for (const Lit lit : *problem.sampling_set) sampling_set.push_back(translation(lit));

  constexpr std::uint32_t kNone = ~0U;
  PerVar<std::uint32_t> counters(translation.theory.var_count, kNone);
  const auto reading_of = [&](Lit program_lit) {
    const Lit lit = translation(program_lit);
    std::uint32_t& counter = counters[lit.var()];
    if (counter == kNone) {
      counter = static_cast<std::uint32_t>(counted.size());
      counted.push_back(lit);
    }
    return Reading{counter, lit != counted[counter]};
  };

  std::vector<SquaredError> errors;
  for (const Target& target : problem.targets) {
    const Reading reading = target_readings.emplace_back(reading_of(target.lit));
    target_lits.push_back(translation(target.lit));
    errors.push_back({reading.counter,
                      reading.negated ? 1 - target.probability : target.probability,
                      target.weight});
  }
  const Terms& general = problem.general_terms;
  std::vector<Reading> general_readings;
  for (const Lit lit : general.atoms.lits()) general_readings.push_back(reading_of(lit));
  parameters = counted;
  for (const Lit lit : problem.evaluations.atoms.lits())
    evaluation_readings.push_back(reading_of(lit));

  cost = TargetCost{std::move(errors), parameters.size(), problem.cost_terms};
  if (!general.roots.empty())
    general_cost = std::make_unique<GeneralCost>(cost, TermSum{general.graph, general.roots},
                                                 std::move(general_readings));
}

}  // namespace tiltsat
