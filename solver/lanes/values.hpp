#pragma once

#include "solver/lanes/mask.hpp"
#include "solver/literal.hpp"

namespace tiltsat {

// The lanes in which `lit` is true, given those in which each variable is.
template <class P>
P lanes_of(Lit lit, const Mask* values) {
  return P{values[index(lit.var())]} ^ kNoneOrAll[lit.negated() ? 1 : 0];
}

}  // namespace tiltsat
