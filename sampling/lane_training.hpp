#pragma once

#include <cstdint>
#include <optional>

#include "sampling/imitation.hpp"
#include "sampling/task.hpp"
#include "solver/definitions.hpp"
#include "solver/lanes/plan.hpp"
#include "solver/random.hpp"

namespace tiltsat {

struct TrainedLanes {
  // How many models the solver needs at the end, to correct each model of drift.
  static constexpr double kModelsPerDrift = 32;

  LanePlan plan;
  std::uint64_t work = 0;  // Of one sweep.
  double survival = 0;     // The share of lanes that end as models.
  double drift = 0;        // The largest deficit that their quotas leave, in models.
  // No lane dies and no constraint touches a quota, so even a batch of one is a fair draw.
  bool free_quotas = false;
};

struct LaneBudget {
  std::uint64_t models;       // How many the run is expected to need.
  std::uint64_t scalar_work;  // What each costs without lanes.
  bool insist = false;        // Keep lanes that work even if they are slower.
  bool may_drift = false;     // Keep lanes even if their quotas do not hold the targets.
  bool may_replay = true;     // Let the solver teach the lanes.
  bool may_mend = false;      // If that fails, try local search.
  DrawOne draw_pilot_model = {};

  // What may go into finding out whether lanes are better.
  std::uint64_t training_work() const;
};

// Lanes that beat the scalar solver and hold the targets, if a part of the budget yields them.
std::optional<TrainedLanes> train_lanes(const Task& task, const Definitions& definitions,
                                        ScalarSampler& scalar, const LaneBudget& budget,
                                        Random& random, const Interrupt& interrupt);

// The quotas that make up for `deficits` within a batch of `width` lanes.
void set_shares(std::span<const double> rates, std::span<const double> deficits,
                std::uint32_t width, std::vector<double>& shares);

}  // namespace tiltsat
