#include "sampling/stop_rule.hpp"

#include <algorithm>
#include <cmath>

namespace tiltsat {
namespace {

// A threshold of 0 may never be reached although the cost keeps falling.
constexpr std::uint64_t kMostExtraModels = 10'000'000;

}  // namespace

StopRule::StopRule(const TargetCost& cost, const SampleOptions& options)
    : cost_{cost},
      threshold_{options.threshold},
      least_size_{options.models.value_or(threshold_ ? 1 : kDefaultModels)},
      horizon_{least_size_} {
  if (!threshold_ || cost.rates().empty()) return;
  // Rounding alone leaves errors of about half a model.
  const double needed = std::min(0.5 / std::sqrt(*threshold_), 10.0 * kDefaultModels);
  horizon_ = std::max(horizon_, static_cast<std::uint64_t>(needed));
}

StopRule::StopRule(const TargetCost& cost, std::uint64_t size)
    : cost_{cost}, size_only_{true}, least_size_{size}, horizon_{size} {}

Verdict StopRule::judge(const Tally& tally) {
  if (tally.size < least_size_) return Verdict::go_on;
  if (is_met(tally)) return Verdict::met;
  if (has_stalled(tally)) return Verdict::stalled;
  if (tally.size - least_size_ >= kMostExtraModels) return Verdict::too_long;
  if (tally.size >= horizon_) horizon_ = tally.size + 1 + tally.size / 4;
  return Verdict::go_on;
}

bool StopRule::is_met(const Tally& tally) const {
  if (size_only_) return true;
  if (threshold_) return cost_.value(tally) <= *threshold_;
  // The margin lets a check of the printed models agree, however it rounds.
  return cost_.worst_error(tally) <= kDefaultTolerance - 1e-12;
}

// Reachable targets lose at least half their cost whenever the sample doubles.
bool StopRule::has_stalled(const Tally& tally) {
  if (tally.size < next_review_) return false;
  next_review_ = 2 * tally.size;
  const double cost = cost_.value(tally);
  poor_reviews_ = reviewed_cost_ && cost > 0.8 * *reviewed_cost_ ? poor_reviews_ + 1 : 0;
  reviewed_cost_ = cost;
  return poor_reviews_ == 2;
}

}  // namespace tiltsat
