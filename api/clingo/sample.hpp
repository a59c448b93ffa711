#pragma once

#include "problem/problem.hpp"
#include "problem/results.hpp"
#include "sampling/options.hpp"

namespace tiltsat {

// The propagator method: clingo's solver finds the models, and our cost and policy make its
// decisions. It takes targets only, on one thread, and proves nothing about them.
SampleResult sample_with_clingo(const Problem& problem, const SampleOptions& options,
                                ModelSink& sink);

}  // namespace tiltsat
