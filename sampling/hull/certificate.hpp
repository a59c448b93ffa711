#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "problem/problem.hpp"

namespace tiltsat {

// In every model the coefficients of the true targets sum to at most `bound`. So the same holds for
// the probabilities of any distribution, and targets that break it are infeasible.
struct Certificate {
  struct Entry {
    std::uint32_t target;
    Weight coefficient;
  };

  std::vector<Entry> entries;
  Weight bound = 0;

  long double sum_at(std::span<const Target> targets) const;
  // As in "P(a) + P(b) <= 1, but the targets sum to 1.3".
  std::string describe(std::span<const Target> targets) const;
};

// How near a distribution must come for the targets to count as feasible.
struct Tolerance {
  double per_target;
  std::optional<double> cost = {};  // If set, it counts instead.

  // Whether the certificate shows that no distribution comes that near.
  bool is_refuted_by(const Certificate& certificate, const Problem& problem) const;
};

}  // namespace tiltsat
