#include "solver/turns.hpp"

#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace tiltsat {

void take_turns(std::uint32_t threads, const std::function<bool(std::uint32_t)>& meet,
                const std::function<void(std::uint32_t)>& work) {
  std::mutex mutex;
  std::vector<std::condition_variable> wake(threads);
  std::uint32_t turn = 0;
  bool over = false;
  std::exception_ptr failure;

  const auto end_all = [&](const std::exception_ptr& cause) {
    const std::lock_guard lock{mutex};
    over = true;
    if (!failure) failure = cause;
    for (std::condition_variable& waiter : wake) waiter.notify_one();
  };
  const auto meet_in_turn = [&](std::uint32_t self) {
    std::unique_lock lock{mutex};
    wake[self].wait(lock, [&] { return over || turn == self; });
    if (over || !meet(self)) return false;
    turn = (self + 1) % threads;
    wake[turn].notify_one();
    return true;
  };
  const auto loop = [&](std::uint32_t self) {
    try {
      while (meet_in_turn(self)) work(self);
      end_all(nullptr);
    } catch (...) {
      end_all(std::current_exception());
    }
  };

  std::vector<std::thread> others;
  try {
    for (std::uint32_t self = 1; self < threads; ++self) others.emplace_back(loop, self);
  } catch (...) {
    end_all(std::current_exception());
  }
  loop(0);
  for (std::thread& thread : others) thread.join();
  if (failure) std::rethrow_exception(failure);
}

void run_side_by_side(std::uint32_t threads, const std::function<void(std::uint32_t)>& work) {
  std::uint32_t started = 0;
  take_turns(threads, [&](std::uint32_t) { return started++ < threads; }, work);
}

}  // namespace tiltsat
