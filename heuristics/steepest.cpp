// Differentiable SAT (Nickles, 2018): branch on the literal along which the cost falls fastest.
// This is Frank-Wolfe over the convex hull of the models, with the solver as a greedy oracle.

#include <cmath>

#include "heuristics/policy.hpp"

namespace tiltsat {
namespace {

class Steepest final : public Policy {
 public:
  void score(const Feedback& feedback, Random& random, std::span<float> scores) override {
    for (std::size_t i = 0; i < scores.size(); ++i) {
      // The slope at the sample size to come, halfway between the atom's two values.
      const double rate = feedback.rates[i];
      double descent = feedback.deficits[i] + rate - 0.5;
      if (descent == 0) descent = random.coin() ? 1e-9 : -1e-9;
      // Measured in standard deviations, a rare atom's surplus outranks a common one's. That halves
      // the models needed where the atoms compete, as the arcs of a tour do.
      const double deviation = std::sqrt(rate * (1 - rate) + 1e-3);
      scores[i] = static_cast<float>(feedback.weights[i] * descent / deviation);
    }
  }
};

}  // namespace

std::unique_ptr<Policy> make_steepest() { return std::make_unique<Steepest>(); }

}  // namespace tiltsat
