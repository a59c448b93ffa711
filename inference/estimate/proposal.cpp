#include "inference/estimate/proposal.hpp"

#include <algorithm>
#include <cmath>

#include "inference/count/measure.hpp"

namespace tiltsat {

std::vector<double> own_chances(const LanePlan& plan, const Definitions& definitions,
                                const Space& space, const PerLit<double>& log_weights) {
  const auto log_odds = [&](Lit lit) { return log_weights[lit] - log_weights[~lit]; };
  std::vector<double> chances;
  chances.reserve(plan.steps.size());
  for (const LanePlan::Step& step : plan.steps)
    chances.push_back(1 / (1 + std::exp(-log_odds(step.lit))));

  // The sides of a coin are offered in turn, each against those that are left.
  std::vector<std::uint32_t> positions;
  for (const auto sides : space.coins) {
    if (sides[0].lit.var() == sides[1].lit.var()) continue;
    positions.clear();
    for (const Side& side : sides)
      if (const auto entry = definitions.vars[side.lit.var()];
          entry.role != Definitions::Role::fixed)
        positions.push_back(entry.position);
    std::ranges::sort(positions, std::greater{});
    double left = kImpossible;
    for (const std::uint32_t position : positions) {
      const double own = std::min(log_odds(Lit{plan.steps[position].lit.var()}), 1e6);
      left = log_sum(left, own);
      chances[position] = own == kImpossible ? 0 : std::exp(own - left);
    }
  }
  return chances;
}

Proposal::Proposal(const Space& space, std::vector<Lit> given_lits)
    : space{space},
      given{std::move(given_lits)},
      solver{make_checker()},
      has_models{solver->solve() == Outcome::satisfiable} {
  if (!has_models || !solver->settle()) return;
  if (space.theory.loops.has_head_cycles())
    without_loops = Theory{space.theory.var_count, space.theory.clauses, space.theory.sums, {}};
  const Theory& theory = without_loops ? *without_loops : space.theory;

  const auto is_unlikely = [&](Lit lit) { return space.prior[~lit] == kImpossible; };
  is_faithful = space.is_generative && std::ranges::all_of(given, is_unlikely);
  definitions = is_faithful ? space.definitions
                            : find_definitions(theory, solver->trail(), space.drawing_order);
  plan = outline_plan(theory, definitions, {});
  coach.emplace(definitions, *solver).update(plan);
  chances = own_chances(plan, definitions, space, space.prior);

  counted_steps = space.projection ? 0 : plan.steps.size();
  for (const Var var : space.projection.value_or(std::vector<Var>{}))
    if (definitions.vars[var].role != Definitions::Role::fixed)
      counted_steps = std::max<std::size_t>(counted_steps, definitions.vars[var].position + 1);
}

std::unique_ptr<Solver> Proposal::make_checker() const {
  auto checker = make_solver(space.theory, {.interrupt = &space.interrupt});
  for (const Lit lit : given) checker->add_clause({&lit, 1});
  return checker;
}

}  // namespace tiltsat
