// Ranks by a perturbed gradient. Log-odds plus logistic noise make each atom an independent biased
// coin, and the deficit tilts that coin until the frequency is right.

#include <algorithm>

#include "heuristics/policy.hpp"

namespace tiltsat {
namespace {

constexpr double kMostOffset = 50;  // Under infeasible targets it would grow without end.

class Tilted final : public Policy {
 public:
  explicit Tilted(Settings& settings)
      : gain_{settings.get("gain", 0.25)}, offset_gain_{settings.get("offset_gain", 0.005)} {}

  void score(const Feedback& feedback, Random& random, std::span<float> scores) override {
    offsets_.resize(scores.size());
    for (std::size_t i = 0; i < scores.size(); ++i) {
      const double deficit = feedback.deficits[i];
      // Drawing as from an urn that holds the rest of the quota leaves no error at the end.
      const float coin = noisy_log_odds(feedback.rates[i] + deficit / feedback.remaining, random);
      // Constraints bias a coin for good. The offset learns that bias, so no deficit has to.
      offsets_[i] = std::clamp(offsets_[i] + offset_gain_ * deficit, -kMostOffset, kMostOffset);
      scores[i] = coin + static_cast<float>(gain_ * deficit + offsets_[i]);
    }
  }

 private:
  // Per model of deficit, in log-odds. More gain meets the targets sooner but ties atoms together.
  double gain_;
  double offset_gain_;
  std::vector<double> offsets_;
};

}  // namespace

std::unique_ptr<Policy> make_tilted(Settings& settings) {
  return std::make_unique<Tilted>(settings);
}

}  // namespace tiltsat
