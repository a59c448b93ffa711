#include "api/solve.hpp"

#include "formats/output/drat.hpp"
#include "problem/errors.hpp"
#include "solver/optimizer.hpp"
#include "solver/program/translation.hpp"
#include "solver/search/enumerator.hpp"
#include "solver/simplify/decide.hpp"

namespace tiltsat {
namespace {

class Search {
 public:
  Search(const Problem& problem, const SolveOptions& options, ModelSink& sink)
      : problem_{problem},
        options_{options},
        sink_{sink},
        translation_{translate(problem.program)},
        columns_{translation_(problem.shown.lits())},
        solver_{make_solver(translation_.theory, options.solver)},
        rows_{columns_.size()} {}

  SolveResult run() && {
    const bool optimizing = !translation_.objective.empty() && !options_.ignore_minimize;
    const bool deciding = options_.models.value_or(1) == 1;
    const Outcome last = optimizing ? optimize() : deciding ? find_one() : enumerate();
    result_.exhausted |= last == Outcome::unsatisfiable;
    if (last == Outcome::unknown) result_.status = Status::limit;
    if (result_.exhausted && result_.models == 0) result_.status = Status::unsatisfiable;
    result_.conflicts = solver_->conflicts();
    return std::move(result_);
  }

 private:
  // False once there are enough.
  bool report_model(std::uint64_t wanted) {
    rows_.clear();
    rows_.append(solver_->trail(), columns_);
    sink_.write(rows_, {});
    return ++result_.models != wanted;
  }

  Outcome find_one() {
    const Outcome outcome = decide(translation_.theory, *solver_);
    if (outcome != Outcome::satisfiable) return outcome;
    report_model(1);
    result_.exhausted = solver_->trail().level() == 0;
    return outcome;
  }

  Outcome enumerate() {
    std::optional<std::vector<Lit>> projection;
    if (options_.project)
      projection = problem_.sampling_set ? translation_(*problem_.sampling_set) : columns_;
    Enumerator enumerator{*solver_, std::move(projection)};
    Outcome outcome = enumerator.next();
    while (outcome == Outcome::satisfiable && report_model(options_.models.value_or(1)))
      outcome = enumerator.next();
    result_.exhausted = enumerator.exhausted();
    return outcome;
  }

  Outcome optimize() {
    Optimizer optimizer{*solver_, translation_.objective};
    for (;;) {
      const Outcome outcome = optimizer.improve();
      if (outcome != Outcome::satisfiable) return outcome;
      const bool wants_more = report_model(options_.models.value_or(0));
      result_.costs.assign(optimizer.costs().begin(), optimizer.costs().end());
      sink_.write_costs(result_.costs);
      if (!wants_more) return outcome;
    }
  }

  const Problem& problem_;
  const SolveOptions& options_;
  ModelSink& sink_;
  Translation translation_;
  std::vector<Lit> columns_;
  std::unique_ptr<Solver> solver_;
  ModelRows rows_;
  SolveResult result_;
};

}  // namespace

SolveResult solve(const Problem& problem, const SolveOptions& options, ModelSink& sink) {
  const Program& program = problem.program;
  const bool plain_cnf =
      problem.dialect == Dialect::dimacs && program.rule_count() == 0 && program.parities().empty();
  if (options.solver.proof != nullptr && !plain_cnf)
    throw UsageError{"a proof needs plain CNF, without XOR lines or probabilistic clauses"};
  return Search{problem, options, sink}.run();
}

SolveResult solve_with_proof(const Problem& problem, SolveOptions options, ModelSink& sink,
                             const std::string& path) {
  OutputFile file{path};
  DratWriter proof{file};
  options.solver.proof = &proof;
  SolveResult result = solve(problem, options, sink);
  file.commit();
  return result;
}

}  // namespace tiltsat
