#pragma once

// What the command line says on standard error.

#include <chrono>
#include <cstdint>
#include <functional>

#include "problem/problem.hpp"
#include "problem/results.hpp"
#include "problem/weighted_cnf.hpp"

namespace tiltsat {

class Report {
 public:
  Report() = default;
  Report(const Report&) = delete;
  Report& operator=(const Report&) = delete;
  ~Report() { clear_progress(); }

  // Redraws one line, a few times a second.
  void progress(std::uint64_t models, const std::function<double()>& cost);
  void clear_progress();
  void summary(const Problem& problem, const SampleResult& result);
  void summary(const InferResult& result);
  void summary(const Ending& ending);
  void summary(const SolveResult& result);
  void summary(const MaxSatResult& result);

 private:
  double seconds() const;

  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  double next_progress_ = 0.25;
  bool progress_shown_ = false;
};

}  // namespace tiltsat
