#pragma once

#include <cstdint>
#include <functional>

namespace tiltsat {

// About a millisecond: long enough to hide the cost of taking turns.
inline constexpr std::uint64_t kWorkPerTurn = 500'000;

// Runs `threads` loops of `meet(k)` then `work(k)`. The `meet` calls take turns in a fixed
// rotation, so whatever they share changes in the same order on every run, while the `work` calls
// overlap. All loops end once a `meet` returns false or a call throws; the exception is passed on.
void take_turns(std::uint32_t threads, const std::function<bool(std::uint32_t)>& meet,
                const std::function<void(std::uint32_t)>& work);

// Runs `work(k)` once on each thread.
void run_side_by_side(std::uint32_t threads, const std::function<void(std::uint32_t)>& work);

}  // namespace tiltsat
