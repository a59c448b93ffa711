#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "problem/errors.hpp"

namespace tiltsat {

inline constexpr std::uint32_t kMostThreads = 1024;
inline constexpr std::uint64_t kMostDraws = 10'000'000;
inline constexpr std::uint32_t kMostSeeds = 100'000;
inline constexpr std::uint64_t kMostCopies = 1000;

inline void check_threshold(double threshold) {
  if (!(threshold >= 0)) throw UsageError{"the threshold must be a number of at least 0"};
}

inline void check_stop_rule(std::optional<std::uint64_t> models, std::optional<double> threshold) {
  if (models == 0U)
    throw UsageError{"a sample needs at least 1 model; 'solve -n 0' lists all models"};
  if (threshold) check_threshold(*threshold);
}

inline void check_threads(std::uint32_t threads) {
  if (threads == 0 || threads > kMostThreads)
    throw UsageError{"the number of threads must be from 1 to " + std::to_string(kMostThreads)};
}

}  // namespace tiltsat
