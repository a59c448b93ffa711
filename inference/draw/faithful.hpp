#pragma once

#include <optional>

#include "problem/results.hpp"
#include "sampling/options.hpp"
#include "sampling/task.hpp"

namespace tiltsat {

// Samples the distribution of the problem itself: exactly where that is cheap, and at a higher
// price or by resampling where `maxent`, weights or evidence call for it. Nothing, and no model
// written, if branching is to draw the sample instead.
std::optional<SampleResult> draw_faithfully(const Problem& problem, Task& task,
                                            const SampleOptions& options, ModelSink& sink);

// Whether a few tosses find an outcome of the coins that has no model.
bool finds_dependent_coins(const Problem& problem, const Task& task, const Interrupt& interrupt);

}  // namespace tiltsat
