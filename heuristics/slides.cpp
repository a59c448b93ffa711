// The rule as Nickles's slides state it: the slope of the cost at the frequencies so far.

#include "heuristics/policy.hpp"

namespace tiltsat {
namespace {

class Slides final : public Policy {
 public:
  void score(const Feedback& feedback, Random& random, std::span<float> scores) override {
    for (std::size_t i = 0; i < scores.size(); ++i) {
      const auto descent = static_cast<float>(feedback.weights[i] * feedback.deficits[i]);
      scores[i] = descent != 0 ? descent : random.coin() ? 1e-9F : -1e-9F;
    }
  }
};

}  // namespace

std::unique_ptr<Policy> make_slides(Settings& /*settings*/) { return std::make_unique<Slides>(); }

}  // namespace tiltsat
