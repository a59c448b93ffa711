#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "relaxations/boltzmann/landscape.hpp"
#include "solver/interrupt.hpp"
#include "solver/random.hpp"

namespace tiltsat {

// Minimises the free energy by dual annealing: generalised simulated annealing (Tsallis and
// Stariolo, 1996), with a local search from where it ends. It visits one coordinate at a time, as
// such a move costs only that coordinate's units.
class DualAnnealing {
 public:
  DualAnnealing(const Network& network, std::span<const double> clamped, std::uint64_t seed,
                const Interrupt& interrupt);

  // Heats the point up and cools it down over this many sweeps. It ends at a corner.
  void anneal(std::uint64_t sweeps);
  // The best corner of ever slower runs, which take about this many sweeps in all.
  std::vector<double> minimize(std::uint64_t sweeps);

  const Landscape& landscape() const { return landscape_; }

 private:
  void visit(std::uint32_t i, double temperature);

  Landscape landscape_;
  Random random_;
  const Interrupt& interrupt_;
  double energy_scale_;  // What the mean formula is worth.
};

}  // namespace tiltsat
