#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "heuristics/ranking.hpp"
#include "sampling/hull/corral.hpp"
#include "solver/search/solver.hpp"

namespace tiltsat {

// The frequencies that some literals can have together: the convex hull of the models, explored
// with the solver as an oracle.
class Hull {
 public:
  enum class Reach : std::uint8_t {
    inside,   // The mixture is within the tolerance of the goal.
    nearest,  // It is not, and no model brings it nearer.
    unknown,
  };

  // Only models that hold the `assumed` literals count, and there must be one.
  Hull(Solver& solver, std::vector<Lit> lits, std::vector<double> weights,
       std::vector<Lit> assumed = {});
  Hull(const Hull&) = delete;
  Hull& operator=(const Hull&) = delete;

  // Goes on from the mixture that the last call left.
  Reach approach(std::span<const double> goal, double tolerance, std::uint64_t work_limit);
  const Corral& corral() const { return corral_; }

  // The direction towards the goal in whole numbers, the largest of which is `scale`.
  std::vector<Weight> rounded_pull(Weight scale) const;
  // The largest value that a point of the mixture has.
  Weight best_known(std::span<const Weight> coefficients) const;
  // Looks for a model with a value of at least `least`; `value_of_model` then gives it.
  Outcome find_model(std::span<const Weight> coefficients, Weight least, std::uint64_t work_limit);
  Weight value_of_model(std::span<const Weight> coefficients) const;

  // Fine enough for any pull, while a million such weights still fit in a sum.
  static constexpr Weight kFinestScale = Weight{1} << 40;

 private:
  std::uint64_t work() const { return solver_.work() + corral_.work(); }
  Point model_point() const;
  bool add_greedy_model(double noise, std::uint64_t work_limit);

  Solver& solver_;
  std::vector<Lit> lits_;
  std::vector<Lit> assumed_;
  Corral corral_;
  Ranking ranking_{lits_, {}};
  std::vector<float> scores_;
  Random random_{0};
  Point found_;  // By `find_model`.
};

}  // namespace tiltsat
