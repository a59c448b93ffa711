#include "inference/inferrer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "inference/bounds/bounds.hpp"
#include "inference/dependencies.hpp"
#include "inference/estimate/estimator.hpp"

namespace tiltsat {
namespace {

// In work: about a fifth of a second, and half a minute.
constexpr std::uint64_t kFirstCountingWork = 100'000'000;
constexpr std::uint64_t kPatientCountingWork = 15'000'000'000;
constexpr std::uint32_t kNarrow = 12;

// The last digits are rounding errors, which would make a quarter read 0.25000000000000006.
double without_noise(double value) {
  const std::string text = fmt::format("{:.13g}", value);
  std::from_chars(text.data(), text.data() + text.size(), value);
  return value;
}

// Under a sampling set, other atoms have no probability until they are named, and so join it.
Names default_queries(const Problem& problem) {
  if (!problem.sampling_set) return problem.shown;
  PerVar<bool> in_set(problem.program.atom_count());
  for (const std::vector<Lit>& lits : {*problem.sampling_set, mentioned_literals(problem)})
    for (const Lit lit : lits) in_set[lit.var()] = true;
  Names queries;
  for (std::uint32_t i = 0; i < problem.shown.size(); ++i)
    if (const Lit lit = problem.shown.lits()[i]; in_set[lit.var()])
      queries.add(problem.shown.name(i), lit);
  return queries;
}

// Then only one distribution meets the targets with the coins independent.
bool coins_fix_the_model(const Problem& problem) {
  const Dependencies dependencies{problem};
  const Ragged<Lit>& many_sided = problem.program.one_ofs();
  const std::size_t coin_atoms =
      many_sided.items().size() + problem.coins.size() - many_sided.size();
  return dependencies.is_circuit() && dependencies.inputs_by_first_use().size() == coin_atoms &&
         std::ranges::all_of(problem.targets, &Target::of_coin) && !problem.has_general_cost();
}

class Inferrer {
 public:
  Inferrer(Problem problem, const InferOptions& options)
      : problem_{std::move(problem)}, options_{options} {}

  InferResult run() && {
    select_queries();
    Task task{problem_};
    queries_ = task.translation(problem_.queries.lits());
    bounded_ = {task.translation(bounded_.evidence), task.translation(bounded_.joints)};
    if (options_.ignore_minimize || task.keep_optimal_models(*options_.interrupt)) {
      Space space{problem_, task, *options_.interrupt};
      if (has_models(space)) answer(space);
      exact_.reset();  // It refers to the space.
    }
    if (options_.interrupt->raised() && !answered_) result_.stop(Status::limit, "interrupted");
    if (!answered_) result_.queries.clear();
    return std::move(result_);
  }

 private:
  void select_queries() {
    if (problem_.queries.size() == 0) problem_.queries = default_queries(problem_);
    for (std::uint32_t i = 0; i < problem_.queries.size(); ++i)
      result_.queries.push_back({std::string{problem_.queries.name(i)}});
    problem_.shown = {};
    problem_.evaluations = {};
    keep_relevant_part(problem_);

    needs_bounds_ = options_.bounds && !coins_fix_the_model(problem_);
    if (!needs_bounds_) return;
    bounded_.evidence =
        problem_.formula_atoms.emplace_back(problem_.program.all_of(problem_.evidence));
    for (const Lit query : problem_.queries.lits()) {
      bounded_.joints.push_back(problem_.evidence.empty() ? query
                                                          : problem_.program.all_of(std::array{
                                                                query, bounded_.evidence}));
      problem_.formula_atoms.push_back(bounded_.joints.back());
    }
  }

  bool has_models(const Space& space) {
    Outcome outcome = space.solver->solve({.assumptions = space.evidence});
    if (outcome != Outcome::unsatisfiable) return outcome == Outcome::satisfiable;
    outcome = space.solver->solve();
    if (outcome == Outcome::unsatisfiable) result_.stop(Status::unsatisfiable, "there is no model");
    if (outcome == Outcome::satisfiable) refuse_evidence();
    return false;
  }

  void refuse_evidence() {
    if (result_.status == Status::done)
      result_.stop(Status::unsatisfiable, "the evidence is impossible");
  }

  Outcome count_at_first(const Space& space) {
    if (options_.method == Method::estimate && !needs_bounds_) return Outcome::unknown;
    std::vector<Lit> recorded = queries_;
    recorded.insert(recorded.end(), bounded_.joints.begin(), bounded_.joints.end());
    recorded.push_back(bounded_.evidence);
    const bool can_simulate = space.is_generative && options_.method != Method::exact;
    exact_.emplace(space, recorded, needs_bounds_,
                   can_simulate ? 4 * kFirstCountingWork : kPatientCountingWork);
    if (options_.method == Method::estimate) return Outcome::unknown;
    if (options_.method == Method::exact) return exact_->compile(kMostCountingWork);
    // A narrow theory, such as a long chain, takes time in proportion to its size.
    const std::uint64_t per_variable = exact_->width() <= kNarrow ? 10'000 : 0;
    return exact_->compile(kFirstCountingWork + per_variable * space.theory.var_count);
  }

  // The counter gets a little time first, then about as much as the estimate would take.
  void answer(Space& space) {
    Aims aims{space, options_.tolerance, result_};
    Outcome counted = count_at_first(space);
    std::optional<Estimator> estimator;
    if (counted == Outcome::unknown && options_.method != Method::exact &&
        !space.interrupt.raised()) {
      if (space.needs_fit() &&
          (!aims.make_feasible(nullptr) || result_.status == Status::infeasible))
        return;
      const Outcome prepared = estimator.emplace(space, options_, queries_).prepare(aims.demands());
      if (prepared == Outcome::unsatisfiable) refuse_evidence();
      if (prepared != Outcome::satisfiable) return;
      const std::uint64_t most =
          estimator->conditioned().is_faithful() ? kFirstCountingWork : kPatientCountingWork / 2;
      if (options_.method == Method::automatic)
        counted = exact_->compile(2 * std::min(estimator->expected_work(), most));
    }

    if (counted == Outcome::satisfiable) {
      read_circuit(aims, *exact_);
    } else if (counted == Outcome::unsatisfiable) {
      refuse_evidence();
    } else if (estimator) {
      if (space.is_generative || space.finds_barren_outcome())
        result_.coins_are_independent = space.is_generative;
      estimator->run(aims, result_);
      answered_ = true;
    } else {
      result_.stop(Status::limit, "the input is too hard to count exactly");
    }
    if (space.coins.empty()) result_.coins_are_independent.reset();
    for (QueryResult& query : result_.queries)
      query.exact &= !aims.rest_on_a_minimum() && result_.status != Status::infeasible;
    if (answered_ && options_.bounds && result_.status != Status::infeasible) bound(space, aims);
  }

  void read_circuit(Aims& aims, Exact& exact) {
    result_.coins_are_independent = exact.coins_are_independent();
    result_.circuit_size = exact.circuit().size();
    if (!exact.fit_to(aims)) {
      if (result_.status == Status::done)
        result_.stop(Status::unreliable, "the fit to the targets did not converge");
      return;
    }
    const double log_evidence = exact.condition();
    if (log_evidence == kImpossible) return refuse_evidence();
    evidence_size_ = std::exp(log_evidence);
    const PerLit<double>& marginals = exact.measure().marginals();
    for (std::size_t q = 0; q < queries_.size(); ++q) {
      const double holds = marginals[queries_[q]];
      result_.queries[q].probability = without_noise(holds / (holds + marginals[~queries_[q]]));
      result_.queries[q].exact = true;
    }
    answered_ = true;
  }

  void bound(const Space& space, const Aims& aims) {
    if (!needs_bounds_) {
      for (QueryResult& query : result_.queries)
        query.bounds = {query.probability, query.probability};
      return;
    }
    const bool has_circuit =
        exact_->compile(space.coins.empty() ? 10 * kFirstCountingWork : kPatientCountingWork) ==
        Outcome::satisfiable;
    add_bounds(space, aims.demands(), has_circuit ? &*exact_ : nullptr, bounded_, evidence_size_,
               result_);
    for (QueryResult& query : result_.queries)
      query.bounds = {without_noise(query.bounds->first), without_noise(query.bounds->second)};
  }

  Problem problem_;
  const InferOptions& options_;
  std::vector<Lit> queries_;
  BoundedQueries bounded_;
  std::optional<Exact> exact_;
  bool needs_bounds_ = false;
  double evidence_size_ = 1;
  bool answered_ = false;
  InferResult result_;
};

}  // namespace

InferResult answer_queries(const Problem& problem, const InferOptions& options) {
  return Inferrer{problem, options}.run();
}

}  // namespace tiltsat
