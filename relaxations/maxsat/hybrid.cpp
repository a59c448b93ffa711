#include "relaxations/maxsat/hybrid.hpp"

#include <array>
#include <functional>

#include "relaxations/maxsat/core_search.hpp"
#include "relaxations/maxsat/neighbourhood_search.hpp"
#include "relaxations/maxsat/weighted_walk.hpp"

namespace tiltsat {
namespace {

constexpr std::uint64_t kLeastTurn = 1'000'000;
constexpr double kLeastShare = 0.07;
constexpr double kMemory = 0.85;

// Its share of the work grows with its merit. Nothing depends on the clock.
struct Contender {
  std::function<std::uint64_t(std::uint64_t budget)> run;
  double merit = 0;  // Its part in the latest improvements.
  double due = 0;    // Its work so far, each turn divided by the share that it had then.
};

// Walks on from the best solution, for longer after each walk that did not better it.
class RestartingWalk {
 public:
  explicit RestartingWalk(Incumbent& best) : best_{best}, walk_{best} {}

  std::uint64_t run(std::uint64_t budget) {
    if (idle_ >= patience_) {
      walk_.restart(best_.exists() ? best_.values() : Assignment(best_.cnf().variables() + 1));
      patience_ = std::max<std::uint64_t>(1000 * best_.cnf().size(), patience_ + patience_ / 4);
      idle_ = 0;
    }
    const Penalty before = best_.cost();
    const std::uint64_t work = walk_.run(budget);
    idle_ = best_.cost() < before ? 0 : idle_ + work;
    return work;
  }

 private:
  Incumbent& best_;
  WeightedWalk walk_;
  std::uint64_t patience_ = 0;
  std::uint64_t idle_ = 0;
};

}  // namespace

void search_hybrid(Incumbent& best) {
  // The solver's preparation takes seconds on a large input, which the walk may settle at once.
  RestartingWalk walk{best};
  walk.run(30 * best.cnf().size());
  if (best.is_final()) return;
  RelaxedCnf relaxed{best};
  if (best.is_final()) return;
  NeighbourhoodSearch nearby{relaxed, best};
  CoreSearch cores{relaxed, best};
  std::array contenders{
      Contender{[&](std::uint64_t budget) { return walk.run(budget); }},
      Contender{[&](std::uint64_t budget) { return nearby.descend(budget); }},
      Contender{[&](std::uint64_t budget) { return nearby.free_wishes(budget); }},
      Contender{[&](std::uint64_t budget) { return nearby.free_variables(budget); }},
      Contender{[&](std::uint64_t budget) { return cores.run(budget); }}};

  std::uint64_t total = 0;
  while (!best.is_final()) {
    Contender& next = *std::ranges::min_element(contenders, {}, &Contender::due);
    const Penalty before = best.cost();
    const std::uint64_t work =
        next.run(kLeastTurn + 20ULL * relaxed.theory().clauses.size() + total / 200);
    total += work;
    if (best.cost() < before) {
      for (Contender& contender : contenders) contender.merit *= kMemory;
      next.merit += 1 - kMemory;
    }
    next.due += static_cast<double>(work + 1) / (kLeastShare + next.merit);
  }
}

}  // namespace tiltsat
