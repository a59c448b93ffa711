// Ranks by a perturbed gradient. Log-odds plus logistic noise make each atom an independent biased
// coin, and the deficit tilts that coin until the frequency is right.

#include <algorithm>
#include <cmath>

#include "heuristics/policy.hpp"

namespace tiltsat {
namespace {

// Per model of deficit, in log-odds. More gain meets the targets sooner but ties atoms together.
constexpr double kGain = 0.25;
constexpr double kOffsetGain = 0.005;
constexpr double kMostOffset = 50;  // Under infeasible targets it would grow without end.
constexpr double kLeastShare = 1e-6;

class Tilted final : public Policy {
 public:
  void score(const Feedback& feedback, Random& random, std::span<float> scores) override {
    offsets_.resize(scores.size());
    for (std::size_t i = 0; i < scores.size(); ++i) {
      const double deficit = feedback.deficits[i];
      // Drawing as from an urn that holds the rest of the quota leaves no error at the end.
      const double share = std::clamp(feedback.rates[i] + deficit / feedback.remaining, kLeastShare,
                                      1 - kLeastShare);
      const double noise = random.uniform();
      const auto odds = static_cast<float>(share * noise / ((1 - share) * (1 - noise)));
      // Constraints bias a coin for good. The offset learns that bias, so no deficit has to.
      offsets_[i] = std::clamp(offsets_[i] + kOffsetGain * deficit, -kMostOffset, kMostOffset);
      scores[i] = std::log(odds) + static_cast<float>(kGain * deficit + offsets_[i]);
    }
  }

 private:
  std::vector<double> offsets_;
};

}  // namespace

std::unique_ptr<Policy> make_tilted() { return std::make_unique<Tilted>(); }

}  // namespace tiltsat
