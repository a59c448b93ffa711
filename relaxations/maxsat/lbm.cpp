#include "relaxations/maxsat/lbm.hpp"

#include "relaxations/boltzmann/annealing.hpp"
#include "relaxations/boltzmann/encoding.hpp"
#include "relaxations/maxsat/weighted_walk.hpp"

namespace tiltsat {

void search_network(Incumbent& best) {
  constexpr double kConfidence = 10;
  constexpr std::uint64_t kWalkPerAnnealing = 100;  // A step of the walk is far cheaper.
  const MaxSatOptions& options = best.options();
  const Network network = encode(best.cnf(), kConfidence);
  DualAnnealing annealing{network, {}, options.seed, *options.interrupt};
  WeightedWalk walk{best};
  const std::uint64_t patience =
      std::min<std::uint64_t>(3'000'000'000, 100'000 * network.runs.size());

  std::uint64_t work = 0;
  std::uint64_t improved_at = 0;
  for (std::uint64_t sweeps = 4; !best.is_final(); sweeps += sweeps / 2) {
    const Penalty before = best.cost();
    const std::uint64_t start = annealing.landscape().work();
    annealing.anneal(sweeps);
    Assignment corner{1};
    for (const double value : annealing.landscape().point()) corner.push_back(value > 0.5 ? 1 : 0);
    best.offer(corner);
    walk.restart(corner);
    work += walk.run(kWalkPerAnnealing * (annealing.landscape().work() - start));
    if (best.cost() < before) improved_at = work;
    if (!options.until_interrupted && work >= 4 * improved_at + patience) return;
  }
}

}  // namespace tiltsat
