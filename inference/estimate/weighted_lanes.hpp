#pragma once

#include <span>
#include <vector>

#include "inference/estimate/completions.hpp"
#include "solver/lanes/lanes.hpp"

namespace tiltsat {

// Importance sampling on lanes: a model's weight is its mass over its probability under the
// proposal, and a dead lane weighs nothing.
class WeightedLanes {
 public:
  WeightedLanes(const Proposal& proposal, std::uint64_t seed);

  // Takes in the masses, and the proposal's present chances.
  void prepare(const PerLit<double>& log_weights);
  // Draws a batch. Its log weights lack a constant that stays until the next `prepare`.
  void sweep();
  float log_weight(std::size_t lane) const { return log_weights_.get(lane); }

  // Sets each weight to exp(power · (log weight − reference)), at most `ceiling`.
  void exponentiate(float reference, float power = 1, float ceiling = 1e30F);
  float weight(std::size_t lane) const { return weights_.get(lane); }
  // The weight of the lanes in which each literal is true.
  void weigh(std::span<const Lit> lits, std::span<double> sums) const;
  // Adds the weight of the lanes in which each counted step was open, and in which it was then
  // taken.
  void add_openings(std::span<double> open, std::span<double> taken) const;

  const Lanes& lanes() const { return lanes_; }
  // The live lanes that are whole models. The solver has to complete the others.
  const Mask& whole() const { return whole_; }
  Completions& completions() { return completions_; }
  std::uint64_t work() const { return work_ + completions_.work(); }

 private:
  // What a step adds to the log weight where its literal is true, and where it was a free choice.
  struct Charge {
    std::uint32_t step;
    float if_true;
    float if_taken;
    float if_declined;
  };

  void add_charges();

  const Proposal& proposal_;
  Lanes lanes_;
  Completions completions_;
  std::vector<Charge> charges_;
  std::vector<Lit> forbidden_;
  std::vector<Mask> open_;
  Mask whole_;
  LaneValues log_weights_;
  LaneValues weights_;
  std::uint64_t sweep_work_ = 0;
  std::uint64_t work_ = 0;
};

}  // namespace tiltsat
