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
    return Generators<P>{*this}.next();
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

  // Each of the `eligible` lanes with exactly this probability. A lane compares its random digits
  // with those of the probability until they differ, which takes ten digits or so for all lanes.
  template <class P>
  P each(P eligible, double probability) {
    if (probability >= 1) return eligible;
    constexpr int kDigitsAtOnce = 4;
    Generators<P> generators{*this};
    P chosen = P::none();
    for (double rest = probability; rest > 0 && eligible.any();) {
      const int digits = static_cast<int>(rest *= 1 << kDigitsAtOnce);
      rest -= digits;
      for (int place = kDigitsAtOnce - 1; place >= 0; --place) {
        const P settled = eligible & generators.next();
        chosen |= settled & kNoneOrAll[digits >> place & 1];
        eligible ^= settled;
      }
    }
    return chosen;
  }

  // The same probability for each lane, if `phase` starts uniform in [0, 1). Over all calls, the
  // number of chosen lanes stays within 1 of its expectation.
  template <class P>
  P stratified(const P& eligible, double probability, double& phase) {
    std::uint32_t total = eligible.count();
    phase += probability * total;
    auto wanted = static_cast<std::uint32_t>(phase);
    phase -= wanted;
    if (wanted == 0 || wanted >= total || total > kLaneCount / 8) return subset(eligible, wanted);
    Mask chosen = eligible.mask();
    for (std::uint64_t& word : chosen.words) {
      for (std::uint64_t left = word; left != 0; left &= left - 1) {
        const std::uint32_t taken = scalar_.below(total--) < wanted ? 1 : 0;
        wanted -= taken;
        word ^= left & -left & (std::uint64_t{taken} - 1);
      }
    }
    return chosen;
  }

 private:
  // The state, in registers for as long as this lives.
  template <class P>
  class Generators {
   public:
    explicit Generators(Dice& dice)
        : dice_{dice}, a_{dice.a_}, b_{dice.b_}, c_{dice.c_}, counter_{dice.counter_} {}
    ~Generators() {
      a_.store(dice_.a_);
      b_.store(dice_.b_);
      c_.store(dice_.c_);
      dice_.counter_ = counter_;
    }

    P next() {
      const P result = a_ + b_ + P::repeat(++counter_);
      a_ = b_ ^ (b_ >> 11);
      b_ = c_ + (c_ << 3);
      c_ = ((c_ << 24) | (c_ >> 40)) + result;
      return result;
    }

   private:
    Dice& dice_;
    P a_, b_, c_;
    std::uint64_t counter_;
  };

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
