#pragma once

#include <cstdint>
#include <string>

#include "problem/errors.hpp"

namespace tiltsat {

inline constexpr std::uint32_t kMostThreads = 1024;
inline constexpr std::uint64_t kMostDraws = 10'000'000;

inline void check_threads(std::uint32_t threads) {
  if (threads == 0 || threads > kMostThreads)
    throw UsageError{"the number of threads must be from 1 to " + std::to_string(kMostThreads)};
}

}  // namespace tiltsat
