#pragma once

#include <cstdint>
#include <span>
#include <utility>

namespace tiltsat {

// SplitMix64. The standard distributions and std::shuffle differ between libraries, and a seed must
// give the same sample everywhere.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_{mix(seed)} {}

  static constexpr std::uint64_t mix(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

  std::uint64_t bits() { return mix(state_ += 0x9e3779b97f4a7c15); }
  bool coin() { return bits() % 2 != 0; }

  std::uint32_t below(std::size_t bound) {
    return static_cast<std::uint32_t>((bits() >> 32) * bound >> 32);
  }

  // Strictly between 0 and 1.
  double uniform() { return (static_cast<double>(bits() >> 12) + 0.5) * 0x1p-52; }

  template <class T>
  void shuffle(std::span<T> items) {
    for (std::size_t size = items.size(); size > 1; --size)
      std::swap(items[size - 1], items[below(size)]);
  }

 private:
  std::uint64_t state_;
};

}  // namespace tiltsat
