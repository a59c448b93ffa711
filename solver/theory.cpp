#include "solver/theory.hpp"

#include "solver/minimality.hpp"
#include "solver/propagators/unfounded.hpp"
#include "solver/propagators/weights.hpp"

namespace tiltsat {

Ragged<Lit> Theory::open_clauses(const Trail& trail) const {
  Ragged<Lit> result;
  std::vector<Lit> open;
  for (const auto clause : clauses)
    if (trail.open_part(clause, open)) result.push(open);
  return result;
}

std::vector<Inequality> Theory::inequalities(const Trail& trail) const {
  std::vector<Inequality> result;
  const auto add = [&](Inequality inequality) {
    inequality.normalize(trail);
    if (inequality.bound > 0) result.push_back(std::move(inequality));
  };
  for (const auto& [head, inequality] : sums) {
    add(inequality.under(head));
    add(inequality.negated().under(~head));
  }
  return result;
}

void add_inequalities(std::vector<Inequality> inequalities, Solver& solver) {
  std::vector<Inequality> native;
  std::vector<Lit> clause;
  for (Inequality& inequality : inequalities) {
    if (inequality.bound <= 0) continue;
    if (inequality.slack() < 0) return solver.add_clause({});
    if (inequality.terms.back().weight < inequality.bound) {
      native.push_back(std::move(inequality));
      continue;
    }
    clause.clear();
    for (const Term& term : inequality.terms) clause.push_back(term.lit);
    solver.add_clause(clause);
  }
  if (!native.empty())
    solver.add_propagator(std::make_unique<WeightPropagator>(native, solver.trail().var_count()));
}

std::unique_ptr<Solver> make_solver(const Theory& theory, const SolverSettings& settings) {
  auto solver = std::make_unique<Solver>(theory.var_count, settings);
  // Units first: the clauses that they satisfy then need no memory.
  for (const auto clause : theory.clauses)
    if (clause.size() < 2) solver->add_clause(clause);
  for (const auto clause : theory.clauses)
    if (clause.size() >= 2) solver->add_clause(clause);
  add_inequalities(theory.inequalities(solver->trail()), *solver);
  if (!theory.loops.nodes.empty())
    solver->add_propagator(std::make_unique<UnfoundedPropagator>(theory.loops, theory.var_count));
  if (theory.loops.has_head_cycles())
    solver->add_propagator(std::make_unique<MinimalityCheck>(theory.loops, settings));
  solver->settle();
  return solver;
}

}  // namespace tiltsat
