#include "sampling/lottery.hpp"

#include <algorithm>
#include <numeric>

#include "sampling/hull/entangled.hpp"
#include "sampling/hull/hull.hpp"

namespace tiltsat {
namespace {

// Up to this many parameters all go into the hull as soon as any two clash.
constexpr std::size_t kFewParameters = 1000;
constexpr std::uint64_t kMostWork = 20'000'000'000;
constexpr std::uint64_t kMostWorkIfInfeasible = 300'000'000;

// Values for the entangled parameters, and how likely they are.
struct Pattern {
  std::vector<Lit> values;
  double mass;
};

class LotteryFinder {
 public:
  LotteryFinder(const Task& task, Solver& solver, std::span<const Lit> certain,
                bool known_infeasible)
      : task_{task},
        solver_{solver},
        certain_{certain.begin(), certain.end()},
        work_limit_{known_infeasible ? kMostWorkIfInfeasible : kMostWork},
        entangled_{solver, task.parameters} {}

  Lottery run() {
    for (;;) {
      Lottery lottery{
          ModelRows{task_.columns.size()}, {}, std::vector<double>(task_.counted.size())};
      const std::vector<Pattern> patterns = mix_entangled(lottery.nearest);
      const Outcome outcome = patterns.empty() ? Outcome::unknown : add_free(patterns, lottery);
      if (outcome == Outcome::satisfiable) return lottery;
      if (outcome == Outcome::unknown) return {ModelRows{task_.columns.size()}};
      if (task_.parameters.size() <= kFewParameters) entangled_.add_all();
    }
  }

 private:
  // Assuming the targets of 0 and 1 shrinks the search. If the others then cannot be met, the
  // nearest frequencies may break those too.
  std::vector<Pattern> mix_entangled(bool& nearest) {
    const std::span<const double> rates = task_.cost.rates();
    for (;; certain_.clear()) {
      std::vector<std::uint32_t> members = entangled_.members();
      if (!certain_.empty())
        std::erase_if(members, [&](std::uint32_t i) { return rates[i] == 0 || rates[i] == 1; });
      const std::vector<Lit> lits = select<Lit>(task_.parameters, members);
      Hull hull{solver_, lits, select(task_.cost.weights(), members), certain_};
      const Hull::Reach reach =
          hull.approach(select(rates, members), kLotteryTolerance / 100, work_limit_);
      if (reach != Hull::Reach::inside && !certain_.empty()) continue;
      nearest = reach != Hull::Reach::unknown;

      std::vector<Pattern> patterns;
      for (std::size_t p = 0; p < hull.corral().points().size(); ++p) {
        patterns.push_back({certain_, hull.corral().masses()[p]});
        for (std::size_t i = 0; i < lits.size(); ++i)
          patterns.back().values.push_back(lits[i] ^ !test_bit(hull.corral().points()[p], i));
      }
      return patterns;
    }
  }

  // Lays the patterns end to end along [0, 1], and makes each free parameter true below its rate.
  // Every stretch between two changes is one model. `unsatisfiable` if some were not free after
  // all.
  Outcome add_free(std::span<const Pattern> patterns, Lottery& lottery) {
    const std::span<const double> rates = task_.cost.rates();
    std::vector<std::uint32_t> free(rates.size());
    std::iota(free.begin(), free.end(), 0);
    std::ranges::stable_sort(free, {}, [&](std::uint32_t i) { return rates[i]; });

    Outcome verdict = Outcome::satisfiable;
    std::vector<Lit> values;
    double from = 0;
    double pattern_end = 0;
    for (const Pattern& pattern : patterns) {
      pattern_end = &pattern == &patterns.back() ? 1 : std::min(pattern_end + pattern.mass, 1.0);
      while (from < pattern_end) {
        values = pattern.values;
        const double to = std::min(pattern_end, add_values_at(from, free, values));
        const Outcome outcome = entangled_.try_values(values);
        if (outcome != Outcome::satisfiable) verdict = outcome;
        if (outcome == Outcome::unknown ||
            (outcome != Outcome::satisfiable && rates.size() <= kFewParameters))
          return verdict;
        if (outcome != Outcome::satisfiable) continue;
        if (verdict == Outcome::satisfiable) add_model(to - from, lottery);
        from = to;
      }
    }
    return verdict;
  }

  // Returns the next rate above `position`. The parameters come in the order of a binary search for
  // it, so the solver keeps nearly all its assumptions from one stretch to the next.
  double add_values_at(double position, std::span<const std::uint32_t> by_rate,
                       std::vector<Lit>& values) const {
    const std::span<const double> rates = task_.cost.rates();
    double next = 1;
    while (!by_rate.empty()) {
      const std::size_t half = by_rate.size() / 2;
      const bool holds = rates[by_rate[half]] > position;
      for (const std::uint32_t i : holds ? by_rate.subspan(half) : by_rate.first(half + 1)) {
        if (entangled_.contains(i)) continue;
        values.push_back(task_.parameters[i] ^ !holds);
        if (holds) next = std::min(next, rates[i]);
      }
      by_rate = holds ? by_rate.first(half) : by_rate.subspan(half + 1);
    }
    return next;
  }

  void add_model(double probability, Lottery& lottery) const {
    const Trail& model = solver_.trail();
    lottery.models.append(model, task_.columns);
    lottery.probabilities.push_back(probability);
    for (std::size_t i = 0; i < task_.counted.size(); ++i)
      if (model.is_true(task_.counted[i])) lottery.frequencies[i] += probability;
  }

  const Task& task_;
  Solver& solver_;
  std::vector<Lit> certain_;
  std::uint64_t work_limit_;
  Entangled entangled_;
};

}  // namespace

Lottery find_lottery(const Task& task, Solver& solver, std::span<const Lit> certain,
                     bool known_infeasible) {
  return LotteryFinder{task, solver, certain, known_infeasible}.run();
}

}  // namespace tiltsat
