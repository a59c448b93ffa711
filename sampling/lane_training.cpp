#include "sampling/lane_training.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "cost/tally.hpp"
#include "solver/lanes/coach.hpp"
#include "solver/lanes/lanes.hpp"

namespace tiltsat {
namespace {

constexpr double kGoodSurvival = 0.97;
constexpr std::uint32_t kMostReplaysPerRound = 4096;
constexpr double kBeyondAnyWork = 1e18;
// No model is printed meanwhile, so lanes that show no sign of life get a few seconds at most.
constexpr std::uint64_t kMostBlindWork = 1'000'000'000;

class Trainer {
 public:
  Trainer(const Task& task, const Definitions& definitions, ScalarSampler& scalar,
          const LaneBudget& budget, Random& random, const Interrupt& interrupt)
      : task_{task},
        scalar_{scalar},
        definitions_{definitions},
        budget_{budget},
        interrupt_{interrupt},
        current_{outline_plan(task.translation.theory, definitions, task.parameters)},
        lanes_{current_.plan, random.bits()},
        coach_{definitions, scalar.solver()} {}

  std::optional<TrainedLanes> run() && {
    if (!budget_.may_replay || !learn_in_rounds()) {
      if (!budget_.may_mend || !try_mending()) return std::nullopt;
    } else if (misses_rare_values()) {
      pilot_ = Pilot::draw(scalar_, budget_.draw_pilot_model, budget_.models / 2);
      if (!pilot_ || !learn_in_rounds()) return std::nullopt;
    }
    if (!task_.parameters.empty() && !budget_.may_drift) try_quotas();
    if (current_.drift > most_drift()) return std::nullopt;
    return std::move(current_);
  }

 private:
  // Each round replays twice as many dead lanes as the last. Clauses also slow the sweep down, so
  // the best plan is the one that stays. False if it is no use.
  bool learn_in_rounds() {
    std::optional<TrainedLanes> best;
    best_work_ = std::numeric_limits<double>::infinity();
    spent_ = 0;
    int rounds_without_gain = 0;
    for (std::uint32_t replays = 1; replays <= kMostReplaysPerRound; replays *= 2) {
      update_plan();
      if (pilot_) pilot_->fit_biases(lanes_, current_.plan);
      measure_survival(replays);
      // Lanes that die are those in the hardest corners, so a death also costs variety.
      const double work = work_per_model(current_) / std::pow(current_.survival, pilot_ ? 8 : 1);
      if (work < best_work_) {
        best = current_;
        best_work_ = work;
        rounds_without_gain = 0;
      } else if (best && ++rounds_without_gain == 4) {
        break;
      }
      // Clauses that outgrow a large theory without one survivor will not come to an end.
      if (!best && current_.plan.code.size() > 2 * definitions_.clauses.items().size() + 500'000)
        break;
      if (current_.survival >= kGoodSurvival || !replay_dead_lanes(replays)) break;
    }
    if (!best) return false;
    current_ = std::move(*best);
    return pays();
  }

  bool try_mending() {
    const Theory& theory = task_.translation.theory;
    if (!definitions_.inequalities.empty() || !theory.loops.nodes.empty() || interrupt_.raised())
      return false;
    // Local search gets lost in circuits.
    const auto gates =
        std::ranges::count(definitions_.vars, Definitions::Role::gate, &Definitions::Entry::role);
    if (2 * gates > std::ssize(definitions_.order)) return false;
    const std::uint64_t round = Mender::size_for(definitions_.clauses);
    const std::uint64_t work_limit = std::min({budget_.training_work(), 128 * budget_.scalar_work,
                                               std::max(kMostBlindWork, 200 * round)});
    if (round > std::min(work_limit / 10, 8 * definitions_.clauses.items().size())) return false;
    current_.plan = mending_plan(theory, definitions_, task_.parameters, work_limit, interrupt_);
    const std::uint32_t survivors = sweep(task_.cost.rates());
    current_.survival = static_cast<double>(survivors) / kLaneCount;
    current_.work = current_.plan.work() + lanes_.mending_work();
    if (survivors < kLaneCount / 2 || !pays()) return false;

    // No bias can steer a mender to rare values, so it must hardly miss any.
    const std::span<const Lit> choices = scalar_.spread().choices();
    std::vector<std::uint64_t> counts(choices.size());
    lanes_.count(choices, counts);
    const auto missed = std::ranges::count(counts, 0) + std::ranges::count(counts, survivors);
    return 1000 * missed <= std::ssize(choices);
  }

  bool pays() const {
    return budget_.insist || work_per_model(current_) < static_cast<double>(budget_.scalar_work);
  }

  static double work_per_model(const TrainedLanes& trained) {
    return static_cast<double>(trained.work) / (trained.survival * kLaneCount);
  }

  void update_plan() {
    coach_.update(current_.plan);
    current_.work = current_.plan.work();
    spent_ += current_.work;
  }

  std::uint32_t sweep(std::span<const double> shares) {
    lanes_.sweep(kLaneCount, shares);
    spent_ += current_.work;
    return lanes_.alive().count();
  }

  // Sweeps for about as long as the round's replays will take, if survivors are rare.
  void measure_survival(std::uint32_t replays) {
    const std::uint64_t affordable = 1 + replays * budget_.scalar_work / 8 / current_.work;
    std::uint64_t sweeps = 0;
    std::uint64_t survivors = 0;
    for (; sweeps < affordable && survivors < 64 && !interrupt_.raised(); ++sweeps)
      survivors += sweep(task_.cost.rates());
    constexpr std::uint64_t kMoreThanLuck = 8;
    current_.survival = survivors < kMoreThanLuck ? 0
                                                  : static_cast<double>(survivors) /
                                                        static_cast<double>(sweeps * kLaneCount);
  }

  // Training may cost a part of what the run would cost with the best route known.
  std::uint64_t allowance() const {
    const auto scalar = static_cast<double>(budget_.scalar_work);
    const auto models = static_cast<double>(budget_.models);
    const double by_lanes = std::isinf(best_work_)
                                ? static_cast<double>(kMostBlindWork)
                                : std::min(models * best_work_ + 64 * scalar, kBeyondAnyWork);
    return std::min(budget_.training_work(), static_cast<std::uint64_t>(by_lanes));
  }

  bool replay_dead_lanes(std::uint32_t count) {
    for (std::uint32_t lane = 0; count > 0; ++lane) {
      if (spent_ >= allowance() || interrupt_.raised()) return false;
      if (lane == kLaneCount) {
        update_plan();
        if (sweep(task_.cost.rates()) >= kGoodSurvival * kLaneCount) return true;
        lane = 0;
      }
      if (test_bit(lanes_.alive().words, lane)) continue;
      const std::uint64_t before = scalar_.solver().work();
      // If the solver finds the lanes' order far harder than its own, they will not come to life.
      const std::uint64_t most = std::isinf(best_work_) ? 10 * budget_.scalar_work : kUnlimited;
      const bool mended =
          coach_.replay(lanes_, lane, std::min(most, allowance() - std::min(spent_, allowance())));
      spent_ += scalar_.solver().work() - before + 4 * current_.plan.steps.size();
      if (!mended) return false;
      --count;
    }
    return true;
  }

  // Values that no model has do not count, so each suspect is put to the solver.
  bool misses_rare_values() {
    const std::span<const Lit> choices = scalar_.spread().choices();
    if (choices.empty()) return false;
    Tally tally{choices.size()};
    while (tally.size < kLaneCount / 2 && !interrupt_.raised()) {
      tally.size += sweep({});
      lanes_.count(choices, tally.counts);
    }
    for (std::size_t i = 0; i < choices.size(); ++i) {
      const double share = tally.frequency(i);
      if (std::min(share, 1 - share) >= Spread::kRare) continue;
      const Lit rare = choices[i] ^ (share > 0.5);
      if (scalar_.solver().solve({.assumptions = {&rare, 1}}) != Outcome::unsatisfiable)
        return true;
    }
    return false;
  }

  // Beyond it, the solver would have to draw every model to correct the lanes.
  double most_drift() const {
    return std::min(64.0, static_cast<double>(budget_.models) / TrainedLanes::kModelsPerDrift);
  }

  // Runs the feedback loop for a few batches, to see how closely it holds the targets.
  void try_quotas() {
    const std::span<const double> rates = task_.cost.rates();
    Tally tally{rates.size()};
    std::vector<double> deficits(rates.size());
    std::vector<double> shares;
    current_.free_quotas = true;
    const double sweeps = (current_.plan.mender ? 3 : 8) / current_.survival;
    for (int done = 0; done < sweeps && current_.drift <= most_drift() && !interrupt_.raised();
         ++done) {
      set_shares(rates, deficits, kLaneCount, shares);
      const std::uint32_t survivors = sweep(shares);
      lanes_.count(task_.parameters, tally.counts);
      tally.size += survivors;
      for (std::size_t i = 0; i < rates.size(); ++i) {
        deficits[i] = tally.deficit(i, rates[i]);
        current_.drift = std::max(current_.drift, std::abs(deficits[i]));
      }
      current_.free_quotas &=
          survivors == kLaneCount && !lanes_.quotas_were_constrained() && current_.drift < 1;
      if (current_.free_quotas) return;
    }
    if (tally.size < 2 * std::uint64_t{kLaneCount}) current_.drift = HUGE_VAL;
  }

  const Task& task_;
  ScalarSampler& scalar_;
  const Definitions& definitions_;
  const LaneBudget& budget_;
  const Interrupt& interrupt_;
  TrainedLanes current_;
  Lanes lanes_;
  Coach coach_;
  std::optional<Pilot> pilot_;
  double best_work_ = 0;
  std::uint64_t spent_ = 0;
};

}  // namespace

std::uint64_t LaneBudget::training_work() const {
  const double by_solver = static_cast<double>(models) * static_cast<double>(scalar_work);
  return static_cast<std::uint64_t>(std::min(0.15 * by_solver, kBeyondAnyWork));
}

std::optional<TrainedLanes> train_lanes(const Task& task, const Definitions& definitions,
                                        ScalarSampler& scalar, const LaneBudget& budget,
                                        Random& random, const Interrupt& interrupt) {
  const Theory& theory = task.translation.theory;
  // A least fixpoint does not decide minimality under head cycles.
  if (theory.loops.has_head_cycles() || interrupt.raised()) return std::nullopt;
  if (scalar.spread().choices().empty() || !task.sampling_set.empty() || !budget.may_replay)
    return Trainer{task, definitions, scalar, budget, random, interrupt}.run();

  Solver& solver = scalar.solver();
  const auto preferred = by_influence(definitions, solver, budget.training_work() / 2);
  solver.settle();
  const Definitions reordered = find_definitions(theory, solver.trail(), preferred);
  return Trainer{task, reordered, scalar, budget, random, interrupt}.run();
}

void set_shares(std::span<const double> rates, std::span<const double> deficits,
                std::uint32_t width, std::vector<double>& shares) {
  shares.resize(rates.size());
  for (std::size_t i = 0; i < rates.size(); ++i)
    shares[i] = std::clamp(rates[i] + deficits[i] / width, 0.0, 1.0);
}

}  // namespace tiltsat
