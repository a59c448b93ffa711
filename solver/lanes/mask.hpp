#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

namespace tiltsat {

// The same on every CPU, so that a seed gives the same models whatever the vector width.
inline constexpr std::uint32_t kLaneCount = 512;

// One bit per lane, as stored.
struct alignas(64) Mask {
  std::array<std::uint64_t, kLaneCount / 64> words{};

  static constexpr Mask first(std::uint32_t lanes) {
    Mask mask;
    for (std::uint32_t w = 0; 64 * w < lanes; ++w)
      mask.words[w] = ~std::uint64_t{0} >> (lanes < 64 * w + 64 ? 64 * w + 64 - lanes : 0);
    return mask;
  }

  std::uint32_t count() const {
    int total = 0;
    for (const std::uint64_t word : words) total += std::popcount(word);
    return static_cast<std::uint32_t>(total);
  }
};

inline constexpr std::array<Mask, 2> kNoneOrAll{Mask{}, Mask::first(kLaneCount)};

using Vector128 [[gnu::vector_size(16), gnu::may_alias]] = std::uint64_t;
using Vector256 [[gnu::vector_size(32), gnu::may_alias]] = std::uint64_t;
using Vector512 [[gnu::vector_size(64), gnu::may_alias]] = std::uint64_t;

template <std::size_t Bytes>
struct VectorOf;
template <>
struct VectorOf<16> {
  using Type = Vector128;
};
template <>
struct VectorOf<32> {
  using Type = Vector256;
};
template <>
struct VectorOf<64> {
  using Type = Vector512;
};

// A mask in registers of the given size. One 512-bit vector type would do for all CPUs, but
// compilers keep vectors wider than the hardware's in memory.
template <std::size_t Bytes>
class Pack {
 public:
  static constexpr std::size_t kBytes = Bytes;

  Pack() = default;
  Pack(const Mask& mask) {  // NOLINT(google-explicit-constructor): the same value.
    each([&](std::size_t i) { parts_[i] = reinterpret_cast<const Vector*>(&mask)[i]; });
  }
  void store(Mask& mask) const {
    each([&](std::size_t i) { reinterpret_cast<Vector*>(&mask)[i] = parts_[i]; });
  }
  Mask mask() const {
    Mask result;
    store(result);
    return result;
  }

  static Pack repeat(std::uint64_t word) {
    Pack result;
    each([&](std::size_t i) { result.parts_[i] = Vector{} + word; });
    return result;
  }
  static Pack none() { return repeat(0); }
  static Pack all() { return repeat(~std::uint64_t{0}); }

  bool any() const {
    Vector merged{};
    each([&](std::size_t i) { merged |= parts_[i]; });
    std::uint64_t word = 0;
    for (std::size_t i = 0; i < Bytes / 8; ++i) word |= merged[i];
    return word != 0;
  }
  std::uint32_t count() const { return mask().count(); }

  Pack& operator&=(const Pack& other) {
    each([&](std::size_t i) { parts_[i] &= other.parts_[i]; });
    return *this;
  }
  Pack& operator|=(const Pack& other) {
    each([&](std::size_t i) { parts_[i] |= other.parts_[i]; });
    return *this;
  }
  Pack& operator^=(const Pack& other) {
    each([&](std::size_t i) { parts_[i] ^= other.parts_[i]; });
    return *this;
  }
  Pack operator&(const Pack& other) const { return Pack{*this} &= other; }
  Pack operator|(const Pack& other) const { return Pack{*this} |= other; }
  Pack operator^(const Pack& other) const { return Pack{*this} ^= other; }
  Pack operator~() const { return *this ^ all(); }

  // Arithmetic treats each 64-bit word on its own.
  Pack operator+(const Pack& other) const {
    Pack result;
    each([&](std::size_t i) { result.parts_[i] = parts_[i] + other.parts_[i]; });
    return result;
  }
  Pack operator<<(int bits) const {
    Pack result;
    each([&](std::size_t i) { result.parts_[i] = parts_[i] << bits; });
    return result;
  }
  Pack operator>>(int bits) const {
    Pack result;
    each([&](std::size_t i) { result.parts_[i] = parts_[i] >> bits; });
    return result;
  }

 private:
  using Vector = typename VectorOf<Bytes>::Type;
  static constexpr std::size_t kParts = sizeof(Mask) / Bytes;

  template <class Action>
  static void each(Action action) {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < kParts; ++i) action(i);
  }

  Vector parts_[kParts];  // NOLINT(*-avoid-c-arrays): std::array would drop the vector attributes.
};

}  // namespace tiltsat
