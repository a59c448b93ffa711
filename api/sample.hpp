#pragma once

#include "problem/problem.hpp"
#include "problem/results.hpp"
#include "sampling/options.hpp"

namespace tiltsat {

inline constexpr std::uint32_t kMostThreads = 1024;
inline constexpr std::uint64_t kMostDraws = 10'000'000;

// Streams models whose frequencies meet the problem's targets into `sink`.
SampleResult sample(const Problem& problem, const SampleOptions& options, ModelSink& sink);

}  // namespace tiltsat
