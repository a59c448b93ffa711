#include "inference/space.hpp"

#include <algorithm>
#include <cmath>

#include "inference/dependencies.hpp"

namespace tiltsat {

using Role = Definitions::Role;

Space::Space(const Problem& problem, const Task& task, const Interrupt& interrupt)
    : problem{problem},
      task{task},
      theory{task.translation.theory},
      interrupt{interrupt},
      solver{make_solver(theory, {.interrupt = &interrupt})},
      evidence{task.translation(problem.evidence)},
      prior(2 * std::size_t{theory.var_count}) {
  const Translation& translate = task.translation;
  for (const auto [lit, factor] : problem.weights) prior[translate(lit)] += std::log(factor);
  std::vector<Side> sides;
  for (const auto coin : problem.coins) {
    sides.clear();
    for (const auto [lit, probability] : coin) {
      sides.push_back({translate(lit), probability});
      prior[translate(lit)] += std::log(probability);
    }
    coins.push(sides);
  }

  const Dependencies dependencies{problem};
  std::vector<Var> inputs = dependencies.inputs_by_first_use();
  for (Var& input : inputs) input = translate(Lit{input}).var();
  drawing_order = inputs;
  drawing_order.insert(drawing_order.end(), translate.choices.begin(), translate.choices.end());
  if (problem.sampling_set) {
    projection.emplace();
    for (const std::vector<Lit>& lits : {*problem.sampling_set, mentioned_literals(problem)})
      for (const Lit lit : lits) projection->push_back(translate(lit).var());
    for (const Side& side : coins.items()) projection->push_back(side.lit.var());
  }
  assign_tiers();
  is_generative = dependencies.is_circuit() && !task.general_cost && solver->settle() &&
                  put_targets_on_inputs(inputs);
}

void Space::assign_tiers() {
  tiers.assign(theory.var_count, projection ? Tier::hidden : Tier::counted);
  if (projection) {
    for (const Var var : *projection) tiers[var] = Tier::counted;
    drawing_order.insert(drawing_order.end(), projection->begin(), projection->end());
    std::ranges::stable_sort(drawing_order, {}, [&](Var var) { return tiers[var]; });
  }
  for (const Side& side : coins.items()) tiers[side.lit.var()] = Tier::chance;
  tiers[kTrue.var()] = Tier::chance;

  std::vector<Var> preferred = drawing_order;
  std::ranges::stable_sort(preferred, {}, [&](Var var) { return tiers[var]; });
  definitions = find_definitions(theory, solver->trail(), preferred);

  // A function of earlier variables joins their tier, which leaves the counter free to take it
  // first.
  Tier reached = coins.empty() ? Tier::counted : Tier::chance;
  for (const Var var : definitions.order) {
    const Role role = definitions.vars[var].role;
    const bool is_function =
        role == Role::gate || (role == Role::derived && !theory.loops.has_head_cycles());
    if (!is_function) reached = std::max(reached, tiers[var]);
    tiers[var] = std::min(tiers[var], reached);
    shares |= !coins.empty() && tiers[var] == Tier::counted;
  }
}

bool Space::put_targets_on_inputs(std::span<const Var> inputs) {
  PerVar<bool> is_input(theory.var_count);
  for (const Var var : inputs) is_input[var] = tiers[var] != Tier::hidden;
  for (const Var var : definitions.order)
    if (definitions.vars[var].role == Role::input && !is_input[var]) return false;
  for (const LiteralWeight& weight : problem.weights)
    if (!is_input[task.translation(weight.lit).var()]) return false;

  PerVar<bool> has_target(theory.var_count);
  for (const Side& side : coins.items()) has_target[side.lit.var()] = true;
  for (std::size_t i = 0; i < problem.targets.size(); ++i) {
    const Var var = task.target_lits[i].var();
    if (problem.targets[i].of_coin) continue;
    if (!is_input[var] || has_target[var] || definitions.vars[var].role != Role::input)
      return false;
    has_target[var] = true;
  }
  for (std::size_t i = 0; i < problem.targets.size(); ++i) {
    if (problem.targets[i].of_coin) continue;
    prior[task.target_lits[i]] = std::log(problem.targets[i].probability);
    prior[~task.target_lits[i]] = std::log1p(-problem.targets[i].probability);
  }
  return true;
}

Counter::Request Space::counting(std::span<const Lit> recorded) const {
  Counter::Request request{theory, tiers, shares, PerVar<bool>(theory.var_count)};
  request.interrupt = &interrupt;
  for (const std::span<const Lit> lits :
       {recorded, std::span{task.counted}, std::span{evidence}, std::span{&kTrue, 1}})
    for (const Lit lit : lits) request.recorded[lit.var()] = true;
  for (std::uint32_t code = 0; code < prior.size(); ++code)
    if (prior[Lit::from_code(code)] != 0) request.recorded[Lit::from_code(code).var()] = true;
  return request;
}

bool Space::finds_barren_outcome() {
  constexpr int kTosses = 64;
  constexpr std::uint64_t kMostWork = 20'000'000;
  if (coins.empty() || is_generative) return false;
  Random random{0};
  std::vector<Lit> outcome;
  const std::uint64_t start = solver->work();
  for (int toss = 0; toss < kTosses && solver->work() - start < kMostWork; ++toss) {
    outcome.clear();
    for (const auto sides : coins) {
      // All possible sides are equally likely here, so that rare ones come up.
      const std::size_t side = random.below(sides.size());
      outcome.push_back(sides[side].probability > 0
                            ? sides[side].lit
                            : std::ranges::max(sides, {}, &Side::probability).lit);
    }
    if (solver->solve({.assumptions = outcome, .work_limit = kMostWork}) == Outcome::unsatisfiable)
      return true;
  }
  return false;
}

}  // namespace tiltsat
