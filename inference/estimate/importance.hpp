#pragma once

#include <memory>
#include <span>
#include <vector>

#include "inference/count/circuit.hpp"
#include "inference/estimate/weighted_lanes.hpp"

namespace tiltsat {

// Weighted counts of literals. Batches are independent, so their spread gives the error.
struct Sums {
  explicit Sums(std::size_t lits) : per_lit(lits) {}

  struct OfLit {
    double weight = 0;
    double squares = 0;   // Of its weight per batch,
    double products = 0;  // and with the batch's whole weight.
  };
  std::vector<OfLit> per_lit;
  std::uint64_t lanes = 0;
  double weight = 0;
  double batch_squares = 0;
  double lane_squares = 0;
  double heaviest = 0;

  double mean(std::size_t lit) const { return per_lit[lit].weight / weight; }
  double variance(std::size_t lit) const;  // Of the mean.
  double effective_size() const { return weight > 0 ? weight * weight / lane_squares : 0; }
  Sums& operator+=(const Sums& other);
};

// Draws weighted models that hold the given literals, with a proposal that it learns.
class Importance {
 public:
  Importance(const Space& space, std::vector<Lit> given, std::uint64_t seed, std::uint32_t threads);

  bool has_models() const { return proposal_.has_models; }
  bool is_faithful() const { return proposal_.is_faithful; }
  bool is_fixed(Lit lit) const {
    return proposal_.definitions.vars[lit.var()].role == Definitions::Role::fixed;
  }

  // Sets the masses, and moves the proposal towards them by the cross-entropy method.
  void adapt(const PerLit<double>& log_weights, std::uint64_t work_limit);
  // Sets masses that are near those last adapted to.
  void reweigh(const PerLit<double>& log_weights);

  Sums count(std::span<const Lit> lits, std::uint64_t sweeps);
  // A sample as a circuit of one node, which lists in each branch those of `lits` that are true.
  Circuit record(std::span<const Lit> lits, std::uint64_t sweeps);

  // The first thread's lanes, after a sweep. The largest weight seen while adapting is 1.
  WeightedLanes& sweep();
  // The effective share of the lanes while adapting.
  double efficiency() const { return efficiency_; }
  std::uint64_t work() const;
  std::uint64_t work_per_sweep() const { return work_per_sweep_; }
  bool has_failed() const;

 private:
  std::vector<float> survey(std::uint64_t sweeps);
  void revive(std::uint32_t replays, std::uint64_t work_limit);
  void learn_chances(std::span<const float> surveyed, std::uint64_t sweeps,
                     std::span<const double> own);
  void use_chances(double floor, const PerLit<double>& log_weights);

  Proposal proposal_;
  std::vector<std::unique_ptr<WeightedLanes>> workers_;
  std::vector<double> learned_;  // Per step.
  float reference_ = 0;
  double efficiency_ = 1;
  std::uint64_t work_per_sweep_ = 1;
};

}  // namespace tiltsat
