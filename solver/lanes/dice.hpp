#pragma once

#include <cstdint>

#include "solver/lanes/mask.hpp"
#include "solver/random.hpp"

namespace tiltsat {

// Random masks, from eight SFC64 generators side by side.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : scalar_{seed} {
    for (Mask* state : {&a_, &b_, &c_})
      for (std::uint64_t& word : state->words) word = scalar_.bits();
  }

  Random& scalar() { return scalar_; }

  template <class P>
  P fair() {
    const P b = b_;
    const P c = c_;
    const P result = P{a_} + b + P::repeat(++counter_);
    (b ^ (b >> 11)).store(a_);
    (c + (c << 3)).store(b_);
    (((c << 24) | (c >> 40)) + result).store(c_);
    return result;
  }

  // Each lane is set with probability `numerator` / 2^`digits`, which must be below 1.
  template <class P>
  P biased(std::uint32_t numerator, int digits) {
    P result = P::none();
    for (int digit = 0; digit < digits; ++digit) {
      // Or-ing a fair mask in halves the clear lanes, and-ing it in halves the set ones.
      const P coin = fair<P>();
      result = (result & coin) | ((result | coin) & kNoneOrAll[numerator >> digit & 1]);
    }
    return result;
  }

  // Exactly `wanted` of the `eligible` lanes where there are that many; all subsets equally likely.
  template <class P>
  P subset(const P& eligible, std::int64_t wanted) {
    const std::uint32_t total = eligible.count();
    if (wanted <= 0) return P::none();
    if (wanted >= total) return eligible;
    const bool complement = 2 * wanted > total;
    const auto size = static_cast<std::uint32_t>(complement ? total - wanted : wanted);

    // A biased mask comes close. Adding lanes is cheaper than dropping them, so it aims low.
    constexpr int kDigits = 5;
    const std::uint32_t aim = size - std::min(size, total / 64);
    P chosen = biased<P>((aim << kDigits) / total, kDigits) & eligible;
    const std::uint32_t found = chosen.count();
    if (found < size) {
      chosen = eligible ^ without_some((eligible ^ chosen).mask(), size - found);
    } else {
      chosen = without_some(chosen.mask(), found - size);
    }
    return chosen ^ (eligible & kNoneOrAll[complement ? 1 : 0]);
  }

 private:
  Mask without_some(Mask lanes, std::uint32_t count) {
    constexpr int kLaneBits = 9;
    while (count > 0) {
      std::uint64_t bits = scalar_.bits();
      for (int draw = 0; draw < 64 / kLaneBits; ++draw, bits >>= kLaneBits) {
        std::uint64_t& word = lanes.words[bits % kLaneCount / 64];
        const std::uint64_t hit = word >> bits % 64 & (count > 0 ? 1 : 0);
        word ^= hit << bits % 64;
        count -= static_cast<std::uint32_t>(hit);
      }
    }
    return lanes;
  }

  Mask a_, b_, c_;
  std::uint64_t counter_ = 0;
  Random scalar_;
};

}  // namespace tiltsat
