#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "relaxations/boltzmann/network.hpp"
#include "solver/interrupt.hpp"

namespace tiltsat {

struct GibbsOptions {
  std::uint64_t samples = 1000;
  std::uint64_t chains = 10;
  std::uint64_t burn_in = 100;  // Sweeps, over which each chain cools down to temperature 1.
  std::uint64_t seed = 1;
  const Interrupt* interrupt = &kNeverInterrupted;
};

// Rows of 0 and 1 for the variables, one per sweep, with probability proportional to exp(-F) in the
// limit. The hidden units are summed out: sampled in turn, an active one would pin its variables.
// `clamped` is as for a Landscape.
std::vector<std::uint8_t> gibbs_sample(const Network& network, std::span<const double> clamped,
                                       const GibbsOptions& options);

}  // namespace tiltsat
