#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tiltsat {

struct CoinRule {
  std::vector<double> probabilities;  // One per head.
  std::string text;                   // One line in clingo's language.
};

// The position of the `:-` after the head, or npos. The one in `0.5::-a` is none.
std::size_t find_neck(std::string_view rule);

// Rewrites `P::head :- body.` so that each ground instance also needs a free coin of its own, whose
// first argument is `number`. The heads of `P::a; Q::b` take the numbers from there on. Nothing for
// a statement without a probability. Throws TextError.
std::optional<CoinRule> rewrite_coin_rule(std::string_view statement, std::size_t number);

}  // namespace tiltsat
