#pragma once

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "solver/interrupt.hpp"

namespace tiltsat {

// Raises an interrupt after some time, unless it is destroyed before.
class TimeLimit {
 public:
  TimeLimit(Interrupt& interrupt, double seconds)
      : timer_{[&interrupt, seconds](const std::stop_token& cancelled) {
          std::mutex mutex;
          std::unique_lock lock{mutex};
          const std::chrono::duration<double> time{std::min(seconds, 1e8)};
          std::condition_variable_any{}.wait_for(lock, cancelled, time, [] { return false; });
          if (!cancelled.stop_requested()) interrupt.raise();
        }} {}

 private:
  std::jthread timer_;
};

}  // namespace tiltsat
