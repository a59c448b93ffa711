#pragma once

// Arithmetic on one unsigned number per lane, stored as one mask per binary digit.

#include <span>

#include "solver/lanes/mask.hpp"
#include "solver/literal.hpp"

namespace tiltsat {

inline const Mask& digit_of(Weight number, std::size_t digit) {
  return kNoneOrAll[number >> digit & 1];
}

inline void fill(std::span<Mask> digits, Weight number) {
  for (std::size_t d = 0; d < digits.size(); ++d) digits[d] = digit_of(number, d);
}

// The lanes whose number is less than `weight`, which must fit in the digits.
template <class P>
P less_than(std::span<const Mask> digits, Weight weight) {
  P borrow = P::none();
  for (std::size_t d = 0; d < digits.size(); ++d) {
    const P taken = digit_of(weight, d);
    borrow = (taken & borrow) | (~P{digits[d]} & (taken | borrow));
  }
  return borrow;
}

// Subtracts `weight` in the given lanes, and returns those that wrapped around.
template <class P>
P subtract(std::span<Mask> digits, Weight weight, const P& lanes) {
  P borrow = P::none();
  for (std::size_t d = 0; d < digits.size(); ++d) {
    const P taken = lanes & digit_of(weight, d);
    const P had = digits[d];
    (had ^ taken ^ borrow).store(digits[d]);
    borrow = (taken & borrow) | (~had & (taken | borrow));
  }
  return borrow;
}

}  // namespace tiltsat
