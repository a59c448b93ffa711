#pragma once

#include "problem/problem.hpp"
#include "problem/results.hpp"
#include "sampling/options.hpp"

namespace tiltsat {

// Draws models into `sink` until the options' stop rule holds, or the run ends for a reason that
// the result gives.
SampleResult draw_sample(const Problem& problem, const SampleOptions& options, ModelSink& sink);

}  // namespace tiltsat
