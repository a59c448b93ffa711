#pragma once

// Learned clauses fall into three tiers by glue: the core stays, the middle tier stays while it is
// in use, and the rest must prove useful between any two reductions.

#include <cstdint>

#include "solver/search/deduction.hpp"

namespace tiltsat {

inline constexpr std::uint32_t kCoreGlue = 2;
inline constexpr std::uint32_t kMiddleGlue = 6;

constexpr std::uint32_t lives_for(std::uint32_t glue) { return glue <= kMiddleGlue ? 2 : 1; }

// Marks as garbage most of the learned clauses that have run out of lives, highest glue first.
void retire_learned(Deduction& deduction);

}  // namespace tiltsat
