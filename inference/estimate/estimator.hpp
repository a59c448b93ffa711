#pragma once

#include <optional>
#include <span>
#include <vector>

#include "inference/aims.hpp"
#include "inference/estimate/importance.hpp"
#include "inference/options.hpp"

namespace tiltsat {

// Estimates probabilities by importance sampling. One sample fits λ, and an independent one, under
// the evidence, answers the queries; the error bar adds up the variance from both.
class Estimator {
 public:
  Estimator(const Space& space, const InferOptions& options, std::span<const Lit> queries);

  // Learns the proposals and roughly fits the aims, which must be feasible. `unsatisfiable` if no
  // model of positive mass holds the evidence.
  Outcome prepare(std::span<const Demand> demands);

  // Whether the weights are even enough for their spread to be believed.
  bool is_promising() const;
  // What `run` would take, by the look of the pilot.
  std::uint64_t expected_work() const;

  // Fills in the numbers of `result.queries`, the diagnostics and the status.
  void run(Aims& aims, InferResult& result);

  Importance& conditioned() { return *conditioned_; }

 private:
  std::vector<Lit> certain_literals() const;
  std::uint64_t pilot_sweeps(std::size_t lits) const;
  void fit_roughly();
  void fit_closely(Aims& aims);
  void correct_lambda(std::uint64_t sweeps, Measure& response, Aims& aims);
  std::uint64_t work() const;
  bool may_go_on() const;
  double strictness() const;
  void judge(const Sums& sums, InferResult& result) const;

  const Space& space_;
  const InferOptions& options_;
  std::span<const Lit> queries_;
  Random random_;
  PerLit<double> log_weights_;
  std::vector<Demand> demands_;
  std::vector<Lit> features_;
  std::optional<Importance> fitting_;
  std::optional<Importance> conditioned_;
  Circuit pilot_;  // From `fitting_`.
  std::optional<Measure> curvature_;
  bool is_fitted_ = true;
  std::vector<double> lambda_variances_;  // Per query.
  std::uint64_t other_work_ = 0;
};

}  // namespace tiltsat
