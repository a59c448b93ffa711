#pragma once

#include "inference/options.hpp"
#include "problem/problem.hpp"
#include "problem/results.hpp"

namespace tiltsat {

// Counts where a budget allows, and estimates otherwise.
InferResult answer_queries(const Problem& problem, const InferOptions& options);

}  // namespace tiltsat
