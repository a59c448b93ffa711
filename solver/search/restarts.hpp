#pragma once

#include <algorithm>
#include <cstdint>

namespace tiltsat {

// Restarts when recent clauses are worse than the long-run average, as Glucose does.
class GlueRestarts {
 public:
  void record_conflict(std::uint32_t glue) {
    ++conflicts_;
    ++since_restart_;
    // A plain mean at first, so that neither average starts out biased towards 0.
    const double start_up = 1.0 / static_cast<double>(conflicts_);
    recent_glue_ += (glue - recent_glue_) * std::max(start_up, 1.0 / 33);
    usual_glue_ += (glue - usual_glue_) * std::max(start_up, 1e-5);
  }

  bool due() const { return since_restart_ >= kLeastConflicts && recent_glue_ > 1.1 * usual_glue_; }
  void record_restart() { since_restart_ = 0; }

 private:
  static constexpr std::uint64_t kLeastConflicts = 30;

  std::uint64_t conflicts_ = 0;
  std::uint64_t since_restart_ = 0;
  double recent_glue_ = 0;
  double usual_glue_ = 0;
};

// Restarts after 1, 1, 2, 1, 1, 2, 4, … periods, by Knuth's reluctant doubling.
class LubyRestarts {
 public:
  void record_conflict() { ++since_restart_; }
  bool due() const { return since_restart_ >= kPeriod * periods_; }
  void record_restart() {
    since_restart_ = 0;
    if ((runs_ & (~runs_ + 1)) == periods_) {
      ++runs_;
      periods_ = 1;
    } else {
      periods_ *= 2;
    }
  }

 private:
  static constexpr std::uint64_t kPeriod = 512;

  std::uint64_t since_restart_ = 0;
  std::uint64_t runs_ = 1;
  std::uint64_t periods_ = 1;
};

}  // namespace tiltsat
