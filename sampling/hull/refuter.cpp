#include "sampling/hull/refuter.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "sampling/hull/hull.hpp"
#include "sampling/hull/relaxation.hpp"

namespace tiltsat {
namespace {

constexpr std::size_t kMostSuspects = 2048;
constexpr std::uint64_t kMinimizingWork = 300'000'000;

}  // namespace

// Its own, since a sampler's solver also holds the targets of 0 and 1 as constraints.
Solver& Refuter::solver() {
  if (!solver_) solver_ = make_solver(task_.translation.theory, {.interrupt = &interrupt_});
  return *solver_;
}

void Refuter::check_constraints(const Trail& root) {
  proof_ = refute_by_relaxation(problem_, task_, root, tolerance_);
}

void Refuter::check_suspects(std::span<const double> frequencies, std::uint64_t work_limit) {
  std::vector<std::uint32_t> suspects(problem_.targets.size());
  std::iota(suspects.begin(), suspects.end(), 0);
  std::ranges::stable_sort(suspects, std::greater{}, [&](std::uint32_t target) {
    return std::abs(task_.target_readings[target].from(frequencies) -
                    problem_.targets[target].probability);
  });
  spent_ = 0;
  for (std::size_t size = 8; size <= kMostSuspects && spent_ < work_limit && !proof_ && !feasible_;
       size *= 4) {
    const bool all = size >= suspects.size();
    Finding finding =
        examine(std::span{suspects}.first(std::min(size, suspects.size())), work_limit - spent_);
    proof_ = std::move(finding.proof);
    feasible_ = all && finding.feasible;
    if (all) return;
  }
}

// The direction from the nearest mixture to the targets separates them from the models. Coarse
// roundings of it come first: they are easier to prove and to read.
Refuter::Finding Refuter::examine(std::span<const std::uint32_t> targets,
                                  std::uint64_t work_limit) {
  std::vector<Lit> lits;
  std::vector<double> weights;
  std::vector<double> goal;
  for (const std::uint32_t target : targets) {
    lits.push_back(task_.target_lits[target]);
    weights.push_back(tolerance_.cost ? problem_.targets[target].weight : 1);
    goal.push_back(problem_.targets[target].probability);
  }
  const std::uint64_t start = solver().work();
  Hull hull{solver(), std::move(lits), std::move(weights)};
  const double near_enough = tolerance_.cost ? 1e-12 : tolerance_.per_target;
  Finding finding{.feasible =
                      hull.approach(goal, near_enough, work_limit / 2) == Hull::Reach::inside};

  for (const Weight scale :
       std::initializer_list<Weight>{1, 2, 3, 4, 6, 12, 60, 1000, 1'000'000, Hull::kFinestScale}) {
    if (finding.feasible || finding.proof || hull.corral().points().empty()) break;
    const std::vector<Weight> coefficients = hull.rounded_pull(scale);
    Certificate candidate{{}, hull.best_known(coefficients)};
    for (std::size_t i = 0; i < targets.size(); ++i)
      if (coefficients[i] != 0) candidate.entries.push_back({targets[i], coefficients[i]});
    while (tolerance_.is_refuted_by(candidate, problem_) && solver().work() - start < work_limit) {
      const Outcome outcome = hull.find_model(coefficients, candidate.bound + 1, work_limit / 8);
      if (outcome == Outcome::unsatisfiable) finding.proof = candidate;
      if (outcome != Outcome::satisfiable) break;
      candidate.bound = hull.value_of_model(coefficients);
    }
  }
  spent_ += solver().work() - start + hull.corral().work();
  return finding;
}

// Leaves out one target at a time. True if the rest was found feasible each time.
bool Refuter::minimize_proof() {
  const auto members = [&] {
    std::vector<std::uint32_t> targets;
    for (const Certificate::Entry& entry : proof_->entries) targets.push_back(entry.target);
    return targets;
  };
  spent_ = 0;
  bool minimal = true;
  for (const std::uint32_t left_out : members()) {
    std::vector<std::uint32_t> rest = members();
    if (std::erase(rest, left_out) == 0 || rest.empty()) continue;
    if (spent_ >= kMinimizingWork || rest.size() > kMostSuspects) return false;
    Finding finding = examine(rest, kMinimizingWork - spent_);
    minimal &= finding.feasible || finding.proof;
    if (finding.proof) proof_ = std::move(finding.proof);
  }
  return minimal;
}

void Refuter::report(Ending& result) {
  result.conflict_is_minimal = minimize_proof();
  std::ranges::sort(proof_->entries, {}, &Certificate::Entry::target);
  for (const Certificate::Entry& entry : proof_->entries)
    result.conflict.push_back(problem_.targets[entry.target].name);
  result.stop(Status::infeasible, proof_->describe(problem_.targets));
}

}  // namespace tiltsat
