#pragma once

#include <cstdint>
#include <functional>

namespace tiltsat {

// Runs `threads` loops of `meet(k)` then `work(k)`. The `meet` calls take turns in a fixed
// rotation, so whatever they share changes in the same order on every run, while the `work` calls
// overlap. All loops end once a `meet` returns false or a call throws; the exception is passed on.
void take_turns(std::uint32_t threads, const std::function<bool(std::uint32_t)>& meet,
                const std::function<void(std::uint32_t)>& work);

}  // namespace tiltsat
