// Differentiable SAT (Nickles, 2018): branch on the literal along which the cost falls fastest.
// This is Frank-Wolfe over the convex hull of the models, with the solver as a greedy oracle.

#include <algorithm>
#include <cmath>

#include "heuristics/policy.hpp"

namespace tiltsat {
namespace {

class Steepest final : public Policy {
 public:
  explicit Steepest(Settings& settings)
      : variance_floor_{std::max(settings.get("variance_floor", 1e-3), 1e-9)} {}

  void score(const Feedback& feedback, Random& random, std::span<float> scores) override {
    for (std::size_t i = 0; i < scores.size(); ++i) {
      // The slope at the sample size to come, halfway between the atom's two values.
      const double rate = feedback.rates[i];
      double descent = feedback.deficits[i] + rate - 0.5;
      if (descent == 0) descent = random.coin() ? 1e-9 : -1e-9;
      // Measured in standard deviations, a rare atom's surplus outranks a common one's. That halves
      // the models needed where the atoms compete, as the arcs of a tour do.
      const double deviation = std::sqrt(rate * (1 - rate) + variance_floor_);
      scores[i] = static_cast<float>(feedback.weights[i] * descent / deviation);
    }
  }

 private:
  double variance_floor_;  // A large one turns the scaling off.
};

}  // namespace

std::unique_ptr<Policy> make_steepest(Settings& settings) {
  return std::make_unique<Steepest>(settings);
}

}  // namespace tiltsat
