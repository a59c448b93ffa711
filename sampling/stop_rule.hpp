#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "cost/tally.hpp"
#include "sampling/task.hpp"

namespace tiltsat {

inline constexpr std::uint64_t kDefaultModels = 1000;
inline constexpr double kDefaultTolerance = 0.001;

// After `doubtful` the run can go on: the frequencies are further off than feedback explains.
enum class Verdict : std::uint8_t { go_on, met, doubtful, stalled, too_long };

// Says when a sample is finished.
class StopRule {
 public:
  // With neither argument it stops when every target is within the tolerance; with `models` alone,
  // at exactly that many.
  StopRule(const Task& task, std::optional<std::uint64_t> models,
           std::optional<double> threshold = {});

  // The sample size at which the rule could next be met. No batch may go past it.
  std::uint64_t horizon() const { return horizon_; }
  void stop_doubting() { next_doubt_ = kUnlimited; }

  Verdict judge(const Tally& tally);

 private:
  bool is_met(std::span<const double> frequencies) const;
  bool has_stalled(const Tally& tally);

  const Task& task_;
  bool size_only_;
  std::optional<double> threshold_;
  std::uint64_t least_size_;
  std::uint64_t horizon_;
  std::uint64_t next_doubt_ = 128;
  std::uint64_t next_review_ = 2 * kDefaultModels;
  std::optional<double> reviewed_cost_;
  int poor_reviews_ = 0;
};

}  // namespace tiltsat
