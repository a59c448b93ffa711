#pragma once

#include "problem/problem.hpp"
#include "problem/results.hpp"
#include "sampling/options.hpp"

namespace tiltsat {

// Streams models whose frequencies meet the problem's targets into `sink`.
SampleResult sample(const Problem& problem, const SampleOptions& options, ModelSink& sink);

}  // namespace tiltsat
