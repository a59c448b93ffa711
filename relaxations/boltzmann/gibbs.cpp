#include "relaxations/boltzmann/gibbs.hpp"

#include "relaxations/boltzmann/landscape.hpp"
#include "solver/random.hpp"

namespace tiltsat {

std::vector<std::uint8_t> gibbs_sample(const Network& network, std::span<const double> clamped,
                                       const GibbsOptions& options) {
  Landscape landscape{network, clamped};
  Random random{options.seed};
  const auto sweep = [&](double coldness) {
    for (const std::uint32_t i : landscape.free_coordinates())
      if (random.uniform() < sigmoid(-coldness * landscape.propose(i, 1 - landscape.point()[i])))
        landscape.accept();
  };
  const auto goes_on = [&] { return !options.interrupt->raised(); };

  std::vector<std::uint8_t> rows;
  rows.reserve(options.samples * network.variables);
  const std::uint64_t chains = std::min(options.chains, options.samples);
  for (std::uint64_t chain = 0; chain < chains && goes_on(); ++chain) {
    sweep(0);
    for (std::uint64_t step = 1; step <= options.burn_in && goes_on(); ++step)
      sweep(static_cast<double>(step) / static_cast<double>(options.burn_in));
    for (std::uint64_t sample = chain; sample < options.samples && goes_on(); sample += chains) {
      sweep(1);
      for (const double value : landscape.point().first(network.variables))
        rows.push_back(value > 0.5 ? 1 : 0);
    }
  }
  return rows;
}

}  // namespace tiltsat
