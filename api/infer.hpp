#pragma once

#include "inference/options.hpp"
#include "problem/problem.hpp"
#include "problem/results.hpp"

namespace tiltsat {

// The probability of each query, or else of each shown atom, under the problem's distribution.
InferResult infer(const Problem& problem, const InferOptions& options = {});

}  // namespace tiltsat
