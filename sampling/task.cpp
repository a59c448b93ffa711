#include "sampling/task.hpp"

#include <cmath>

#include "solver/optimizer.hpp"

namespace tiltsat {

namespace {

void read_weights(const Problem& problem, Task& task) {
  if (problem.weights.empty()) return;
  Theory& theory = task.translation.theory;
  PerVar<double> log_odds(theory.var_count);
  for (const auto [program_lit, factor] : problem.weights) {
    const Lit lit = task.translation(program_lit);
    if (factor == 0) theory.clauses.push({~lit});
    if (factor > 0) log_odds[lit.var()] += lit.negated() ? -std::log(factor) : std::log(factor);
  }
  for (const double odds : log_odds)
    task.chances.push_back(static_cast<float>(1 / (1 + std::exp(-odds))));
}

}  // namespace

Task::Task(const Problem& problem, Translation translated)
    : translation{std::move(translated)},
      columns{translation(problem.shown.lits())},
      sampling_set{translation(problem.parameters)} {
  if (problem.sampling_set)
    for (const Lit lit : *problem.sampling_set) sampling_set.push_back(translation(lit));

  read_weights(problem, *this);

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
  if (problem.has_general_cost())
    general_cost = std::make_unique<GeneralCost>(cost, TermSum{general.graph, general.roots},
                                                 problem.coded_terms, std::move(general_readings));
}

bool Task::keep_optimal_models(const Interrupt& interrupt) {
  if (translation.objective.empty()) return true;
  const auto solver = make_solver(translation.theory, {.interrupt = &interrupt});
  Optimizer optimizer{*solver, translation.objective};
  Outcome outcome = Outcome::satisfiable;
  while (outcome == Outcome::satisfiable) outcome = optimizer.improve();
  for (std::size_t priority = 0; priority < optimizer.costs().size(); ++priority)
    translation.theory.sums.push_back({kTrue, optimizer.at_most_best(priority)});
  return outcome != Outcome::unknown;
}

void Task::aim_at(std::span<const double> frequencies) {
  std::vector<SquaredError> errors;
  errors.reserve(parameters.size());
  for (std::uint32_t i = 0; i < parameters.size(); ++i) errors.push_back({i, frequencies[i]});
  cost = TargetCost{std::move(errors), parameters.size(), parameters.size()};
}

}  // namespace tiltsat
