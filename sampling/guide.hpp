#pragma once

#include <memory>
#include <span>
#include <vector>

#include "cost/tally.hpp"
#include "heuristics/policy.hpp"
#include "heuristics/ranking.hpp"
#include "sampling/task.hpp"

namespace tiltsat {

// Steers a solver other than ours: it keeps the counts, and ranks the literals for each model.
class Guide {
 public:
  // The task's choices follow its parameters, in random order and with random signs.
  Guide(const Task& task, const PolicyChoice& policy, std::uint64_t seed);

  // The decisions for the next model. `horizon` is the sample size to aim at.
  std::span<const Lit> rank(std::uint64_t horizon);

  template <class Holds>
  void record(Holds holds) {
    tally_.record(task_.counted, holds);
  }
  const Tally& tally() const { return tally_; }

 private:
  const Task& task_;
  std::unique_ptr<Policy> policy_;
  Ranking ranking_;
  Random random_;
  Tally tally_;
  std::vector<double> deficits_;
  std::vector<float> scores_;
};

}  // namespace tiltsat
