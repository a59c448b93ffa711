#include "cli/signals.hpp"

#include <sys/time.h>

#include <algorithm>
#include <csignal>

namespace tiltsat {
namespace {

constinit Interrupt interrupt;

void interrupt_on(int signal) {
  struct sigaction action{};
  action.sa_handler = [](int) { interrupt.raise(); };
  action.sa_flags = static_cast<int>(SA_RESTART | SA_RESETHAND);
  sigaction(signal, &action, nullptr);
}

}  // namespace

const Interrupt& process_interrupt() { return interrupt; }

void start_time_limit(double seconds) {
  interrupt_on(SIGALRM);
  // A timer of 0 would never fire.
  const auto microseconds = static_cast<std::int64_t>(std::clamp(seconds * 1e6, 1.0, 1e14));
  const itimerval timer{{}, {microseconds / 1'000'000, microseconds % 1'000'000}};
  setitimer(ITIMER_REAL, &timer, nullptr);
}

void catch_termination() {
  interrupt_on(SIGINT);
  interrupt_on(SIGTERM);
}

}  // namespace tiltsat
