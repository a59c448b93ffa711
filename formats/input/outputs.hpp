#pragma once

#include <span>
#include <string_view>

#include "formats/input/rewriting.hpp"
#include "formats/input/source.hpp"
#include "problem/problem.hpp"

namespace tiltsat {

// An output statement. The text points into the aspif source.
struct Output {
  std::string_view text;
  Lit condition;
};

// Sorts output statements into names, shown atoms, coins and special facts such as `_pr_`.
void interpret_outputs(std::span<const Output> outputs, const Source& aspif,
                       const Rewriting* origin, Problem& problem);

}  // namespace tiltsat
