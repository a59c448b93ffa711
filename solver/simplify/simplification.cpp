#include "solver/simplify/simplification.hpp"

#include "solver/simplify/elimination.hpp"

namespace tiltsat {
namespace {

// Per literal of the theory.
constexpr std::uint64_t kProbingWork = 20;
constexpr std::uint64_t kEliminationWork = 300;

// The variables that something other than clauses refers to.
PerVar<bool> frozen_variables(const Theory& theory, const Trail& root) {
  PerVar<bool> frozen(theory.var_count);
  for (const Lit lit : root.since(0)) frozen[lit.var()] = true;
  for (const auto& [head, inequality] : theory.sums) {
    frozen[head.var()] = true;
    for (const Term& term : inequality.terms) frozen[term.lit.var()] = true;
  }
  for (const Lit lit : theory.loops.nodes) frozen[lit.var()] = true;
  for (const Loops::Support& support : theory.loops.supports) frozen[support.body.var()] = true;
  for (const Loops::Premise& premise : theory.loops.premises.items())
    frozen[premise.lit.var()] = true;
  return frozen;
}

}  // namespace

std::optional<Simplification> simplify(const Theory& theory, Solver& solver,
                                       std::span<const Var> needed) {
  const SolverSettings& settings = solver.settings();
  solver.probe_all(kProbingWork * theory.size());
  if (!solver.settle()) return std::nullopt;
  PerVar<bool> frozen = frozen_variables(theory, solver.trail());
  for (const Var var : needed) frozen[var] = true;
  ClauseIndex clauses{theory.var_count, theory.open_clauses(solver.trail()), settings.proof};
  const std::vector<Var> eliminated =
      eliminate(clauses, frozen, kEliminationWork * theory.size(), *settings.interrupt);
  // Too few to make up for what the solver has learned.
  if (20 * eliminated.size() < theory.var_count - solver.trail().size()) return std::nullopt;

  Simplification result{{theory.var_count, clauses.remaining(), theory.sums, theory.loops},
                        PerVar<bool>(theory.var_count)};
  for (const Lit lit : solver.trail().since(0)) result.theory.clauses.push({lit});
  for (const Var var : eliminated) {
    result.is_eliminated[var] = true;
    // It occurs nowhere, so any value keeps the search from deciding it.
    result.theory.clauses.push({Lit{var}});
  }
  return result;
}

Outcome Simplification::complete(const Trail& model, Solver& solver) const {
  std::vector<Lit> kept;
  for (const Lit lit : model.since(0))
    if (index(lit.var()) < theory.var_count && !is_eliminated[lit.var()]) kept.push_back(lit);
  const Outcome outcome = solver.solve({.assumptions = kept});
  assert(outcome != Outcome::unsatisfiable);
  return outcome;
}

}  // namespace tiltsat
