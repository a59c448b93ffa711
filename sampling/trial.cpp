#include "sampling/trial.hpp"

#include <algorithm>
#include <chrono>
#include <unordered_set>

#include "problem/errors.hpp"
#include "sampling/hull/minimizer.hpp"
#include "sampling/stream.hpp"
#include "sampling/variables.hpp"

namespace tiltsat {
namespace {

class Trial {
 public:
  Trial(const Problem& problem, const TrialRules& rules, AblationRun& run)
      : rules_{rules},
        run_{run},
        policy_{run.policy},
        task_{problem},
        random_{run.seed},
        tally_{task_.counted.size()},
        rows_{task_.columns.size()} {}

  void run() {
    if (!prepare()) return;
    StopRule rule{task_, {}, rules_.threshold};
    std::uint64_t next_point = 1;
    while (!run_.reached && tally_.size < rules_.most_models && !rules_.interrupt->raised()) {
      rows_.clear();
      tally_.deficits(task_.cost.rates(), deficits_);
      const auto remaining = static_cast<double>(rule.horizon() - tally_.size);
      if (!(lanes_ ? draw_on_lanes(remaining) : draw_by_solver(remaining))) break;
      for (std::size_t row = 0; row < rows_.size(); ++row) seen_.insert(hash_of(rows_[row]));
      run_.reached = tally_.size > 0 && rule.judge(tally_) == Verdict::met;
      if (tally_.size < next_point) continue;
      add_point();
      while (next_point <= tally_.size) next_point += 1 + next_point / 5;
    }
    if (tally_.size > 0 && run_.trace.back().models != tally_.size) add_point();
  }

 private:
  bool prepare() {
    if (!rules_.ignore_minimize && !task_.keep_optimal_models(*rules_.interrupt)) return false;
    const Theory& theory = task_.translation.theory;
    // A solver of its own, so that the policies start with no phases and no clauses.
    if (task_.general_cost || rules_.on_lanes) {
      const auto scout = make_sampling_solver(theory, *rules_.interrupt);
      if (!has_model(scout->solve())) return false;
      if (task_.general_cost)
        task_.aim_at(
            minimize_over_models(*task_.general_cost, task_.parameters, *scout).frequencies);
    }
    solver_ = make_sampling_solver(theory, *rules_.interrupt);
    const Definitions definitions = order_variables(task_, solver_->trail());
    choices_ = random_choices(task_, definitions);
    scalar_.emplace(*solver_, rules_.on_lanes ? PolicyChoice{"tilted"} : policy_, task_.parameters,
                    choices_, random_.bits());
    return !rules_.on_lanes || train(definitions);
  }

  // The same training for every policy.
  bool train(const Definitions& definitions) {
    scalar_->gauge(task_.cost.rates(), task_.cost.weights());
    const LaneBudget budget{.models = 100'000,
                            .scalar_work = scalar_->work_per_model(),
                            .insist = true,
                            .may_drift = true};
    trained_ = train_lanes(task_, definitions, *scalar_, budget, random_, *rules_.interrupt);
    if (rules_.interrupt->raised()) return false;
    if (!trained_)
      throw UsageError{run_.file + ": lanes do not survive on this input; use --lanes off"};
    lanes_.emplace(trained_->plan, random_.bits());
    signs_ = policy_.make();
    wished_.resize(task_.parameters.size());
    return true;
  }

  bool has_model(Outcome outcome) {
    run_.is_unsatisfiable = outcome == Outcome::unsatisfiable;
    return outcome == Outcome::satisfiable;
  }

  bool draw_by_solver(double remaining) {
    if (!has_model(scalar_->draw({task_.cost.rates(), task_.cost.weights(), deficits_, remaining})))
      return false;
    rows_.append(scalar_->model(), task_.columns);
    tally_.record(task_.counted, [&](Lit lit) { return scalar_->model().is_true(lit); });
    return true;
  }

  // Lanes share one order, so a policy gives the signs only: lane after lane, as if each got its
  // wish less what the constraints have denied so far. Batches grow with the sample, which keeps
  // the feedback timely.
  bool draw_on_lanes(double remaining) {
    constexpr std::uint64_t kMostBarrenSweeps = 1000;
    const std::span<const double> rates = task_.cost.rates();
    const auto wanted = static_cast<std::uint32_t>(
        std::min<std::uint64_t>({1 + tally_.size / 8, rules_.most_models - tally_.size,
                                 static_cast<std::uint64_t>(remaining), kLaneCount}));
    const auto width =
        static_cast<std::uint32_t>(std::min<double>(wanted / trained_->survival, kLaneCount));
    std::vector<double> denied(rates.size());
    for (std::size_t i = 0; i < rates.size() && tally_.size > 0; ++i)
      denied[i] = wished_[i] / static_cast<double>(tally_.size) - tally_.frequency(i);
    std::vector<Mask> wishes(rates.size());
    std::vector<float> scores(rates.size(), -1);
    for (std::uint32_t lane = 0; signs_ && lane < width; ++lane) {
      signs_->score({rates, task_.cost.weights(), deficits_, std::max(1.0, remaining - lane)},
                    random_, scores);
      for (std::size_t i = 0; i < rates.size(); ++i) {
        wishes[i].words[lane / 64] |= std::uint64_t{scores[i] > 0} << lane % 64;
        deficits_[i] += rates[i] - (scores[i] > 0 ? 1 : 0) + denied[i];
      }
    }
    lanes_->grant(width, wishes);
    lanes_->keep(wanted);
    lanes_->extract(task_.columns, rows_);
    lanes_->count(task_.counted, tally_.counts);
    tally_.size += rows_.size();
    for (std::size_t i = 0; i < rates.size(); ++i)
      wished_[i] += static_cast<double>(wishes[i].count() * rows_.size()) / width;
    barren_sweeps_ = rows_.size() == 0 ? barren_sweeps_ + 1 : 0;
    return barren_sweeps_ < kMostBarrenSweeps;
  }

  void add_point() {
    const std::vector<double> frequencies = tally_.frequencies();
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
    run_.trace.push_back({tally_.size, elapsed.count(), solver_->conflicts(),
                          task_.stated_cost(frequencies), task_.cost.worst_error(frequencies),
                          seen_.size()});
  }

  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  const TrialRules& rules_;
  AblationRun& run_;
  PolicyChoice policy_;
  Task task_;
  Random random_;
  Tally tally_;
  ModelRows rows_;
  std::unique_ptr<Solver> solver_;
  RandomChoices choices_;
  std::optional<ScalarSampler> scalar_;
  std::optional<TrainedLanes> trained_;
  std::optional<Lanes> lanes_;
  std::unique_ptr<Policy> signs_;
  std::vector<double> deficits_;
  std::vector<double> wished_;  // Per parameter, its count had every wish been granted.
  std::unordered_set<std::uint64_t> seen_;
  std::uint64_t barren_sweeps_ = 0;
};

}  // namespace

void run_trial(const Problem& problem, const TrialRules& rules, AblationRun& run) {
  Trial{problem, rules, run}.run();
}

}  // namespace tiltsat
