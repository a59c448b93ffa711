#include "solver/simplify/decide.hpp"

#include <algorithm>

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

Outcome decide(const Theory& theory, Solver& solver) {
  const SolverSettings& settings = solver.settings();
  const std::uint64_t size = theory.clauses.items().size() + theory.var_count;
  const Outcome quick = solver.solve({.work_limit = settings.work_before_simplifying * size});
  if (quick != Outcome::unknown || settings.interrupt->raised()) return quick;

  solver.probe_all(kProbingWork * size);
  if (!solver.settle()) return solver.solve();
  const PerVar<bool> frozen = frozen_variables(theory, solver.trail());
  ClauseIndex clauses{theory.var_count, theory.open_clauses(solver.trail()), settings.proof};
  const std::vector<Var> eliminated =
      eliminate(clauses, frozen, kEliminationWork * size, *settings.interrupt);
  // Too few to make up for what the first solver has learned.
  if (20 * eliminated.size() < theory.var_count - solver.trail().size()) return solver.solve();

  Theory simplified{theory.var_count, clauses.remaining(), theory.sums, theory.loops};
  for (const Lit lit : solver.trail().since(0)) simplified.clauses.push({lit});
  // They occur nowhere, so any value keeps the search from deciding them.
  for (const Var var : eliminated) simplified.clauses.push({Lit{var}});
  const auto second = make_solver(simplified, settings);
  const Outcome outcome = second->solve();
  solver.count_conflicts_of(*second);
  if (outcome != Outcome::satisfiable) return outcome;

  PerVar<bool> is_eliminated(theory.var_count);
  for (const Var var : eliminated) is_eliminated[var] = true;
  std::vector<Lit> kept;
  for (const Lit lit : second->trail().since(0))
    if (!is_eliminated[lit.var()]) kept.push_back(lit);
  const Outcome completed = solver.solve({.assumptions = kept});
  assert(completed != Outcome::unsatisfiable);
  return completed;
}

}  // namespace tiltsat
