#include "sampling/stop_rule.hpp"

#include <algorithm>
#include <cmath>

namespace tiltsat {
namespace {

// A threshold of 0 may never be reached although the cost keeps falling.
constexpr std::uint64_t kMostExtraModels = 10'000'000;
constexpr double kDoubtfulDeficit = 12;

}  // namespace

StopRule::StopRule(const Task& task, std::optional<std::uint64_t> models,
                   std::optional<double> threshold)
    : task_{task},
      size_only_{models && !threshold},
      threshold_{threshold},
      least_size_{models.value_or(threshold ? 1 : kDefaultModels)},
      horizon_{least_size_} {
  if (!threshold_ || task.parameters.empty()) return;
  // Rounding alone leaves errors of about half a model.
  const double needed = *threshold_ > 0 ? 0.5 / std::sqrt(*threshold_) : HUGE_VAL;
  horizon_ =
      std::max(horizon_, static_cast<std::uint64_t>(std::min(needed, 10.0 * kDefaultModels)));
}

Verdict StopRule::judge(const Tally& tally) {
  if (tally.size >= least_size_) {
    if (size_only_ || is_met(tally.frequencies())) return Verdict::met;
    if (has_stalled(tally)) return Verdict::stalled;
    if (tally.size - least_size_ >= kMostExtraModels) return Verdict::too_long;
    if (tally.size >= horizon_) horizon_ = tally.size + 1 + tally.size / 4;
  }
  if (tally.size < next_doubt_) return Verdict::go_on;
  next_doubt_ = 2 * tally.size;
  const double explained =
      std::max(kDefaultTolerance, kDoubtfulDeficit / static_cast<double>(tally.size));
  return task_.cost.worst_error(tally.frequencies()) > explained ? Verdict::doubtful
                                                                 : Verdict::go_on;
}

bool StopRule::is_met(std::span<const double> frequencies) const {
  if (threshold_) return task_.stated_cost(frequencies) <= *threshold_;
  // The margin lets a check of the printed models agree, however it rounds.
  return task_.cost.worst_error(frequencies) <= kDefaultTolerance - 1e-12 &&
         std::isfinite(task_.stated_cost(frequencies));
}

// Reachable targets lose at least half their cost whenever the sample doubles.
bool StopRule::has_stalled(const Tally& tally) {
  if (tally.size < next_review_) return false;
  next_review_ = 2 * tally.size;
  const double cost = task_.cost.value(tally.frequencies());
  poor_reviews_ = reviewed_cost_ && cost >= 0.8 * *reviewed_cost_ ? poor_reviews_ + 1 : 0;
  reviewed_cost_ = cost;
  return poor_reviews_ == 2;
}

}  // namespace tiltsat
