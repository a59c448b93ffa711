#pragma once

#include "inference/draw/source.hpp"
#include "inference/estimate/importance.hpp"

namespace tiltsat {

// Approximate draws: each weighted model is kept with its weight as the probability, and repeated
// where that exceeds 1. There can be one such source only.
Sources resampling_of(Importance& importance, const Task& task);

}  // namespace tiltsat
