#pragma once

#include <cstddef>
#include <cstdint>

#include "solver/lanes/mask.hpp"

namespace tiltsat {

enum class VectorWidth : std::uint8_t { bits128, bits256, bits512 };

#if defined(__x86_64__)

inline VectorWidth widest_vectors() {
  if (__builtin_cpu_supports("avx512f")) return VectorWidth::bits512;
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma"))
    return VectorWidth::bits128;
  return VectorWidth::bits256;
}

// `flatten` pulls the whole kernel into a function that may use the wider instructions.
template <class Kernel>
[[gnu::target("avx2,fma,popcnt"), gnu::flatten]] void run_on_avx2(Kernel& kernel) {
  kernel.template operator()<Pack<32>>();
}

template <class Kernel>
[[gnu::target("avx512f,fma,popcnt"), gnu::flatten]] void run_on_avx512(Kernel& kernel) {
  kernel.template operator()<Pack<64>>();
}

#else

inline VectorWidth widest_vectors() { return VectorWidth::bits128; }

#endif

// Calls `kernel.operator()<P>()`, where P is the pack for a width that the CPU supports.
template <class Kernel>
void dispatch([[maybe_unused]] VectorWidth width, Kernel kernel) {
#if defined(__x86_64__)
  if (width == VectorWidth::bits512) return run_on_avx512(kernel);
  if (width == VectorWidth::bits256) return run_on_avx2(kernel);
#endif
  kernel.template operator()<Pack<16>>();
}

}  // namespace tiltsat
