#include "solver/simplify/decide.hpp"

#include "solver/simplify/simplification.hpp"

namespace tiltsat {

Outcome decide(const Theory& theory, Solver& solver) {
  const SolverSettings& settings = solver.settings();
  const Outcome quick =
      solver.solve({.work_limit = settings.work_before_simplifying * theory.size()});
  if (quick != Outcome::unknown || settings.interrupt->raised()) return quick;

  const std::optional<Simplification> simplified = simplify(theory, solver);
  if (!simplified) return solver.solve();
  const auto second = make_solver(simplified->theory, settings);
  const Outcome outcome = second->solve();
  solver.count_conflicts_of(*second);
  return outcome == Outcome::satisfiable ? simplified->complete(second->trail(), solver) : outcome;
}

}  // namespace tiltsat
