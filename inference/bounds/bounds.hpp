#pragma once

#include <span>

#include "inference/exact.hpp"
#include "problem/results.hpp"

namespace tiltsat {

// The literals that the bounds of a query need.
struct BoundedQueries {
  Lit evidence = kTrue;     // All of it.
  std::vector<Lit> joints;  // Each query together with the evidence.
};

// Gives each query of the result the range that it has over all distributions that meet the
// demands, with the coins independent where they can be. `exact` may be null; it is left unweighed.
// `evidence_size` is about the probability of the evidence.
void add_bounds(const Space& space, std::span<const Demand> demands, Exact* exact,
                const BoundedQueries& lits, double evidence_size, InferResult& result);

}  // namespace tiltsat
