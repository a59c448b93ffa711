#include "inference/dependencies.hpp"

#include <algorithm>

#include "solver/components.hpp"

namespace tiltsat {
namespace {

Ragged<std::uint32_t> dependency_graph(const Program& program) {
  Ragged<std::uint32_t>::Entries edges;
  for (std::uint32_t r = 0; r < program.rule_count(); ++r) {
    const Program::Rule rule = program.rule(r);
    for (const Var atom : rule.head) edges.emplace_back(index(atom), program.atom_count() + r);
    for (const Term& term : rule.body)
      edges.emplace_back(program.atom_count() + r, index(term.lit.var()));
  }
  for (const auto sides : program.one_ofs())
    for (std::size_t i = 0; i < sides.size(); ++i)
      edges.emplace_back(index(sides[i].var()), index(sides[(i + 1) % sides.size()].var()));
  return Ragged<std::uint32_t>::grouped(program.atom_count() + program.rule_count(), edges);
}

}  // namespace

Dependencies::Dependencies(const Problem& problem)
    : problem_{problem},
      program_{problem.program},
      successors_{dependency_graph(program_)},
      components_{strong_components(successors_)},
      roles_(program_.atom_count(), Role::definition),
      is_circuit_{program_.clauses().empty() && program_.parities().empty() &&
                  program_.objective().empty()} {
  std::fill_n(roles_.begin() + 1, program_.free_atoms(), Role::input);
  const auto is_free_choice = [](const Program::Rule& rule) {
    return rule.kind == HeadKind::choice && rule.body.empty();
  };
  for (std::uint32_t r = 0; r < program_.rule_count(); ++r)
    if (is_free_choice(program_.rule(r)))
      for (const Var atom : program_.rule(r).head) roles_[atom] = Role::input;

  for (std::uint32_t r = 0; r < program_.rule_count(); ++r) {
    const Program::Rule rule = program_.rule(r);
    const auto negates_itself = [&](const Term& term) {
      return term.lit.negated() &&
             components_[index(term.lit.var())] == components_[program_.atom_count() + r];
    };
    const bool defines = rule.kind == HeadKind::disjunction && rule.head.size() == 1 &&
                         roles_[rule.head[0]] != Role::input &&
                         std::ranges::none_of(rule.body, negates_itself);
    if (defines || is_free_choice(rule)) continue;
    for (const Var atom : rule.head) roles_[atom] = Role::other;
    is_circuit_ = false;
  }
}

std::vector<Var> Dependencies::inputs_by_first_use() const {
  PerVar<std::uint32_t> first_use(program_.atom_count(), ~0U);
  for (std::uint32_t r = 0; r < program_.rule_count(); ++r) {
    const Program::Rule rule = program_.rule(r);
    for (const Term& term : rule.body)
      first_use[term.lit.var()] =
          std::min(first_use[term.lit.var()], components_[index(rule.head[0])]);
  }
  for (const auto sides : program_.one_ofs()) {
    std::uint32_t earliest = ~0U;
    for (const Lit side : sides) earliest = std::min(earliest, first_use[side.var()]);
    for (const Lit side : sides) first_use[side.var()] = earliest;
  }
  std::vector<Var> inputs;
  for (std::uint32_t atom = 0; atom < roles_.size(); ++atom)
    if (roles_[Var{atom}] == Role::input) inputs.push_back(Var{atom});
  std::ranges::stable_sort(inputs, {}, [&](Var atom) { return first_use[atom]; });
  return inputs;
}

PerVar<bool> Dependencies::relevant_atoms() const {
  std::vector<bool> reached(successors_.size());
  std::vector<std::uint32_t> stack;
  const auto reach = [&](std::uint32_t vertex) {
    if (!reached[vertex]) stack.push_back(vertex);
    reached[vertex] = true;
  };
  const auto reach_all = [&](std::span<const Lit> lits) {
    for (const Lit lit : lits) reach(index(lit.var()));
  };

  PerVar<bool> is_coin(program_.atom_count());
  for (const Side& side : problem_.coins.items()) is_coin[side.lit.var()] = true;
  for (std::uint32_t atom = 0; atom < roles_.size(); ++atom)
    if (roles_[Var{atom}] != Role::definition && !is_coin[Var{atom}]) reach(atom);
  reach_all(program_.clauses().items());
  reach_all(program_.parities().items());
  reach_all(mentioned_literals(problem_));
  if (problem_.sampling_set) reach_all(*problem_.sampling_set);
  for (const auto& [priority, sum] : program_.objective())
    for (const Term& term : sum) reach(index(term.lit.var()));

  while (!stack.empty()) {
    const std::uint32_t vertex = stack.back();
    stack.pop_back();
    for (const std::uint32_t next : successors_[vertex]) reach(next);
  }
  return {reached.begin(), reached.begin() + program_.atom_count()};
}

void keep_relevant_part(Problem& problem) {
  const PerVar<bool> kept = Dependencies{problem}.relevant_atoms();
  problem.program.keep_atoms(kept);
  problem.cost_terms -=
      std::erase_if(problem.targets, [&](const Target& target) { return !kept[target.lit.var()]; });
  for (const Ragged<Side> all = std::exchange(problem.coins, {}); const auto sides : all)
    if (kept[sides.front().lit.var()]) problem.coins.push(sides);
}

std::vector<Lit> mentioned_literals(const Problem& problem) {
  std::vector<Lit> lits = problem.formula_atoms;
  for (const std::span<const Lit> more :
       {std::span{problem.evidence}, problem.queries.lits(), problem.general_terms.atoms.lits()})
    lits.insert(lits.end(), more.begin(), more.end());
  for (const LiteralWeight& weight : problem.weights) lits.push_back(weight.lit);
  for (const Target& target : problem.targets)
    if (!target.of_coin) lits.push_back(target.lit);
  return lits;
}

}  // namespace tiltsat
