#pragma once

#include <optional>
#include <span>

#include "inference/aims.hpp"
#include "inference/count/counter.hpp"
#include "inference/count/measure.hpp"
#include "inference/space.hpp"

namespace tiltsat {

// About five minutes.
inline constexpr std::uint64_t kMostCountingWork = 150'000'000'000;

// The distribution of a space, held as a circuit.
class Exact {
 public:
  // The circuit will hold the `recorded` literals. Unless `keeps_all_models`, it may leave out
  // those that the evidence rules out.
  Exact(const Space& space, std::span<const Lit> recorded, bool keeps_all_models,
        std::uint64_t expected_work);

  // Of the tree decomposition. Only before the count is done.
  std::uint32_t width() const { return counter_->width(); }
  // Goes on counting. The other calls need `satisfiable`.
  Outcome compile(std::uint64_t work_limit);

  // Meets the aims, or else the nearest feasible ones. False if that failed.
  bool fit_to(Aims& aims, std::uint64_t work_limit = kUnlimited);
  // Applies the evidence, and returns the log of its probability among the circuit's models.
  double condition();

  // Whether every outcome of the coins has a model.
  bool coins_are_independent() const { return coins_are_independent_; }
  Measure& measure() { return *measure_; }
  const Circuit& circuit() const { return circuit_; }

 private:
  double weigh_evidence(PerLit<double> log_weights);

  const Space& space_;
  std::vector<Lit> given_;
  std::optional<Counter> counter_;
  Circuit circuit_;
  std::optional<Measure> measure_;
  PerLit<double> log_weights_;
  PerLit<double> near_face_;
  bool coins_are_independent_ = true;
};

}  // namespace tiltsat
