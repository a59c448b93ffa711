#include "inference/aims.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cost/ratios.hpp"
#include "inference/bounds/polytope.hpp"
#include "sampling/hull/minimizer.hpp"
#include "sampling/hull/refuter.hpp"
#include "sampling/lottery.hpp"

namespace tiltsat {
namespace {

constexpr std::uint64_t kProofWork = 4'000'000'000;

Linear over_literals(const Affine& affine, std::span<const Lit> lits, double scale) {
  Linear linear;
  for (const auto& [frequency, slope] : affine.slopes)
    linear.push_back({lits[frequency], slope / scale});
  return linear;
}

// Scaled so that the largest coefficient is 1, which gives the tolerance its meaning.
Demand demand_for(const Ratio& ratio, std::span<const Lit> lits, std::string_view name) {
  double scale = 0;
  for (const auto& summand : ratio.numerator.slopes)
    scale = std::max(scale, std::abs(summand.second));
  if (scale == 0) scale = 1;
  Demand demand{name, over_literals(ratio.numerator, lits, scale), -ratio.numerator.offset / scale};
  // The constant keeps a lone summand from passing for a target, which must be a probability.
  demand.sum.push_back({kTrue, 0});
  if (ratio.denominator.slopes.empty()) return demand;
  demand.denominator = over_literals(ratio.denominator, lits, scale);
  demand.denominator.push_back({kTrue, ratio.denominator.offset / scale});
  return demand;
}

}  // namespace

bool has_nonlinear_cost(const Problem& problem) {
  return !problem.coded_terms.empty() ||
         !as_squared_ratios(problem.general_terms.graph, problem.general_terms.roots);
}

Aims::Aims(const Space& space, double tolerance, Ending& ending)
    : space_{space}, tolerance_{tolerance}, ending_{ending} {
  const Problem& problem = space.problem;
  const Terms& terms = problem.general_terms;
  if (const auto ratios = as_squared_ratios(terms.graph, terms.roots);
      ratios && problem.coded_terms.empty()) {
    for (std::size_t i = 0; i < problem.targets.size(); ++i)
      demands_.push_back(
          {problem.targets[i].name, {{space.task.target_lits[i]}}, problem.targets[i].probability});
    const std::vector<Lit> lits = space.task.translation(terms.atoms.lits());
    for (std::size_t term = 0; term < ratios->size(); ++term)
      for (const Ratio& ratio : (*ratios)[term])
        demands_.push_back(demand_for(ratio, lits, terms.texts[term]));
  } else {
    aim_at_minimum();
  }
  for (const Demand& demand : demands_) stated_values_.push_back(demand.value);
}

void Aims::aim_at_minimum() {
  const Task& task = space_.task;
  const auto solver = make_solver(space_.theory, {.interrupt = &space_.interrupt});
  const Minimum minimum = minimize_over_models(*task.general_cost, task.parameters, *solver);
  for (std::size_t i = 0; i < task.parameters.size(); ++i)
    demands_.push_back({"", {{task.parameters[i]}}, std::clamp(minimum.frequencies[i], 0.0, 1.0)});
  rest_on_a_minimum_ = true;
  ending_.notes.emplace_back(
      "the cost is not linear, so its minimum may not be unique; this is the distribution at the "
      "one found");
  if (!minimum.converged)
    ending_.stop(Status::limit, "the search for the least cost did not converge");
}

bool Aims::make_feasible(const Measure* measure) {
  if (rest_on_a_minimum_) return true;
  return space_.task.general_cost ? meet_linear_costs(measure) : meet_targets();
}

// A value that moves by no more than rounding stays, as it may be exactly 0 or very small.
void Aims::move_to(std::span<const double> values) {
  for (std::size_t i = 0; i < demands_.size(); ++i) {
    double value = values[i];
    if (demands_[i].is_plain() && std::abs(value - std::round(value)) < 1e-12)
      value = std::abs(std::round(value));
    if (std::abs(value - demands_[i].value) > 1e-11) demands_[i].value = value;
  }
}

bool Aims::meet_targets() {
  const Task& task = space_.task;
  const auto solver = make_solver(space_.theory, {.interrupt = &space_.interrupt});
  Refuter refuter{space_.problem, task, {tolerance_}, space_.interrupt};
  refuter.check_constraints(solver->trail());
  const Lottery lottery = find_lottery(task, *solver, {}, refuter.has_proof());
  const bool found = !lottery.probabilities.empty();
  if (found) {
    std::vector<double> values;
    values.reserve(demands_.size());
    for (const Reading& reading : task.target_readings)
      values.push_back(reading.from(lottery.frequencies));
    move_to(values);
    if (task.cost.worst_error(lottery.frequencies) <= tolerance_) return true;
    refuter.check_suspects(lottery.frequencies, kProofWork);
  }
  ending_.stop(Status::limit, "the targets were neither met nor proved infeasible");
  if (refuter.has_proof()) refuter.report(ending_);
  return found;
}

bool Aims::meet_linear_costs(const Measure* measure) {
  const auto pricer = measure != nullptr ? make_circuit_pricer(*measure, false)
                                         : make_solver_pricer(space_.theory, space_.interrupt);
  Polytope polytope{demands_, {}, *pricer};
  Outcome outcome = polytope.approach(0);
  if (outcome == Outcome::unsatisfiable) {
    move_to(polytope.sums());
    outcome = polytope.approach(tolerance_);
    if (outcome == Outcome::satisfiable) move_to(polytope.sums());
  }
  if (outcome == Outcome::unknown)
    ending_.stop(Status::limit, "the costs were neither met nor proved infeasible");
  if (outcome == Outcome::unsatisfiable) {
    ending_.stop(Status::infeasible,
                 "no distribution meets these targets and linear costs together");
    const Polytope::Conflict conflict = polytope.conflict();
    for (const std::size_t i : conflict.demands) ending_.conflict.emplace_back(demands_[i].name);
    ending_.conflict_is_minimal = conflict.is_minimal;
  }
  return outcome != Outcome::unknown;
}

void Aims::check_conditions(const PerLit<double>& probabilities) {
  for (std::size_t i = 0; i < demands_.size() && ending_.status == Status::done; ++i) {
    const Demand& demand = demands_[i];
    if (demand.denominator.empty()) continue;
    const double denominator = std::abs(value_of(demand.denominator, probabilities));
    // The distribution of maximum entropy gives mass to every model that any feasible one does.
    if (denominator < 1e-9) {
      ending_.stop(Status::infeasible,
                   fmt::format("{} can be met only where its denominator is 0", demand.name));
      ending_.conflict.emplace_back(demand.name);
    } else if (std::abs(demand.value - stated_values_[i]) > tolerance_ * denominator) {
      ending_.stop(Status::limit,
                   fmt::format("{} was neither met nor proved infeasible", demand.name));
    }
  }
}

}  // namespace tiltsat
