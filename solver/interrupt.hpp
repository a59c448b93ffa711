#pragma once

#include <atomic>

namespace tiltsat {

// Asks long work to return early. A signal handler or any thread may raise it.
class Interrupt {
 public:
  void raise() { raised_.store(true, std::memory_order_relaxed); }
  bool raised() const { return raised_.load(std::memory_order_relaxed); }

 private:
  std::atomic<bool> raised_{false};
};

inline constinit const Interrupt kNeverInterrupted;

}  // namespace tiltsat
