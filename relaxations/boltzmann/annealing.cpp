#include "relaxations/boltzmann/annealing.hpp"

#include <algorithm>
#include <numbers>
#include <numeric>

namespace tiltsat {

DualAnnealing::DualAnnealing(const Network& network, std::span<const double> clamped,
                             std::uint64_t seed, const Interrupt& interrupt)
    : landscape_{network, clamped},
      random_{seed},
      interrupt_{interrupt},
      energy_scale_{kMargin * std::reduce(network.confidences.begin(), network.confidences.end()) /
                    static_cast<double>(std::max<std::size_t>(network.confidences.size(), 1))} {}

void DualAnnealing::anneal(std::uint64_t sweeps) {
  constexpr double kHottest = 1.5;
  constexpr double kColdest = 0.3;
  for (std::uint64_t sweep = 0; sweep < sweeps && !interrupt_.raised(); ++sweep) {
    // The schedule that belongs to Cauchy steps: the temperature falls as 1 / time.
    const double progress = static_cast<double>(sweep) / static_cast<double>(sweeps);
    const double temperature = kHottest / (1 + progress * (kHottest / kColdest - 1));
    for (const std::uint32_t i : landscape_.free_coordinates()) visit(i, temperature);
  }
  landscape_.descend(interrupt_);
}

void DualAnnealing::visit(std::uint32_t i, double temperature) {
  // Long steps stop at the wall, where the minima are. Those that would leave by it turn round.
  constexpr double kStride = 8;
  const double from = landscape_.point()[i];
  const double length = kStride * temperature * std::tan(std::numbers::pi / 2 * random_.uniform());
  const bool upwards = from == 0 || (from < 1 && random_.coin());
  const double change =
      landscape_.propose(i, std::clamp(from + (upwards ? length : -length), 0.0, 1.0));
  // Tsallis's rule for an acceptance index of 1 - 1 / kSharpness.
  constexpr double kSharpness = 8;
  const double base = 1 - change / (kSharpness * temperature * energy_scale_);
  if (change <= 0 || (base > 0 && random_.uniform() < std::pow(base, kSharpness)))
    landscape_.accept();
}

std::vector<double> DualAnnealing::minimize(std::uint64_t sweeps) {
  std::vector<double> best;
  double least = 0;
  std::uint64_t done = 0;
  do {
    const std::uint64_t length = std::min(10 + done / 2, sweeps - done);
    anneal(length);
    done += length;
    if (!best.empty() && landscape_.free_energy() >= least) continue;
    least = landscape_.free_energy();
    best.assign(landscape_.point().begin(), landscape_.point().end());
  } while (done < sweeps && !interrupt_.raised());
  return best;
}

}  // namespace tiltsat
