#pragma once

#include <algorithm>
#include <cstdint>

namespace tiltsat {

// Restarts when recent clauses are worse than the long-run average, as Glucose does.
class Restarts {
 public:
  void record_conflict(std::uint32_t glue) {
    ++conflicts_;
    ++since_restart_;
    // A plain mean at first, so that neither average starts out biased towards 0.
    const double start_up = 1.0 / static_cast<double>(conflicts_);
    recent_glue_ += (glue - recent_glue_) * std::max(start_up, 1.0 / 33);
    usual_glue_ += (glue - usual_glue_) * std::max(start_up, 1e-5);
  }

  bool due() const { return since_restart_ >= 2 && recent_glue_ > 1.1 * usual_glue_; }
  void record_restart() { since_restart_ = 0; }

 private:
  std::uint64_t conflicts_ = 0;
  std::uint64_t since_restart_ = 0;
  double recent_glue_ = 0;
  double usual_glue_ = 0;
};

}  // namespace tiltsat
