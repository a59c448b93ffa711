#pragma once

#include <cstdint>
#include <optional>

#include "cost/target_cost.hpp"
#include "sampling/options.hpp"

namespace tiltsat {

inline constexpr std::uint64_t kDefaultModels = 1000;
inline constexpr double kDefaultTolerance = 0.001;

enum class Verdict : std::uint8_t { go_on, met, stalled, too_long };

// Says when a sample is finished.
class StopRule {
 public:
  // Stops at a threshold on the cost, or by default when every target is within the tolerance.
  StopRule(const TargetCost& cost, const SampleOptions& options);
  // Stops at exactly `size` models.
  StopRule(const TargetCost& cost, std::uint64_t size);

  // The sample size at which the rule could next be met. No batch may go past it.
  std::uint64_t horizon() const { return horizon_; }

  Verdict judge(const Tally& tally);

 private:
  bool is_met(const Tally& tally) const;
  bool has_stalled(const Tally& tally);

  const TargetCost& cost_;
  bool size_only_ = false;
  std::optional<double> threshold_;
  std::uint64_t least_size_;
  std::uint64_t horizon_;
  std::uint64_t next_review_ = 2 * kDefaultModels;
  std::optional<double> reviewed_cost_;
  int poor_reviews_ = 0;
};

}  // namespace tiltsat
