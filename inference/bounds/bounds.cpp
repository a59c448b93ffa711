#include "inference/bounds/bounds.hpp"

#include <algorithm>

#include "inference/bounds/polytope.hpp"

namespace tiltsat {
namespace {

// Dinkelbach's method: a distribution under which the conditional probability exceeds t is one with
// P(query, evidence) − t · P(evidence) > 0, which is linear. `sign` is −1 for the least.
std::optional<double> extreme(Polytope& polytope, std::size_t query, std::size_t watched,
                              double sign, double scale) {
  constexpr int kMostRounds = 100;
  const std::size_t evidence = watched - 1;
  std::vector<double> objective(watched);
  double best = sign > 0 ? 0 : 1;
  for (int round = 0; round < kMostRounds; ++round) {
    objective[query] = sign * scale;
    objective[evidence] = -sign * scale * best;
    if (!polytope.maximize(objective)) break;
    const double ratio = polytope.probability(query) / polytope.probability(evidence);
    if (!(sign * (ratio - best) > 1e-12)) return std::clamp(best, 0.0, 1.0);
    best = ratio;
  }
  return std::nullopt;
}

// Nothing if the demands cannot be met; otherwise whether all bounds are tight.
std::optional<bool> bound_over(Pricer& pricer, std::span<const Demand> demands, const Space& space,
                               const BoundedQueries& lits, double evidence_size,
                               std::span<QueryResult> queries) {
  std::vector<Lit> watched = lits.joints;
  watched.push_back(lits.evidence);
  Polytope polytope{demands, watched, pricer, space.interrupt};
  const Outcome outcome = polytope.approach(0);
  if (outcome == Outcome::unsatisfiable) return std::nullopt;

  const double scale = 1 / std::max(evidence_size, demands.empty() ? 1e-290 : 1e-6);
  bool tight = outcome == Outcome::satisfiable;
  for (std::size_t i = 0; i < queries.size() && tight; ++i) {
    const std::optional<double> lower = extreme(polytope, i, watched.size(), -1, scale);
    const std::optional<double> upper = extreme(polytope, i, watched.size(), 1, scale);
    // The program cannot see evidence that is rare beside its accuracy.
    tight = lower && upper && *lower <= *upper + 1e-9;
    if (tight) queries[i].bounds = {std::min(*lower, *upper), *upper};
  }
  return tight;
}

}  // namespace

void add_bounds(const Space& space, std::span<const Demand> demands, Exact* exact,
                const BoundedQueries& lits, double evidence_size, InferResult& result) {
  for (QueryResult& query : result.queries) query.bounds = {0, 1};
  std::optional<bool> tight;
  if (exact != nullptr && !space.coins.empty() && exact->coins_are_independent()) {
    std::vector<Demand> others;
    for (std::size_t i = 0; i < demands.size(); ++i)
      if (i >= space.problem.targets.size() || !space.problem.targets[i].of_coin)
        others.push_back(demands[i]);
    PerLit<double> odds(space.prior.size());
    for (const Side& side : space.coins.items()) odds[side.lit] = space.prior[side.lit];
    exact->measure().weigh(odds);
    tight = bound_over(*make_circuit_pricer(exact->measure(), true), others, space, lits,
                       evidence_size, result.queries);
    if (!tight)
      result.notes.emplace_back(
          "the targets cannot be met with independent coins, so the bounds do not assume that");
  }
  if (!tight &&
      (exact != nullptr || space.coins.empty() || result.coins_are_independent == false)) {
    const auto pricer = exact != nullptr ? make_circuit_pricer(exact->measure(), false)
                                         : make_solver_pricer(space.theory, space.interrupt);
    tight = bound_over(*pricer, demands, space, lits, evidence_size, result.queries);
  }
  if (tight != true && result.status == Status::done)
    result.stop(Status::limit,
                "the bounds are out of reach; those that were not found are 0 and 1");
}

}  // namespace tiltsat
