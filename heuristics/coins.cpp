// Each atom is a coin biased to its target, and nothing corrects what the constraints do to it.

#include "heuristics/policy.hpp"

namespace tiltsat {
namespace {

class Coins final : public Policy {
 public:
  void score(const Feedback& feedback, Random& random, std::span<float> scores) override {
    for (std::size_t i = 0; i < scores.size(); ++i)
      scores[i] = noisy_log_odds(feedback.rates[i], random);
  }
};

}  // namespace

std::unique_ptr<Policy> make_coins(Settings& /*settings*/) { return std::make_unique<Coins>(); }

}  // namespace tiltsat
