#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace tiltsat {

struct CoinRule {
  double probability;
  std::string text;  // In clingo's language, on the same lines as the original.
};

// Rewrites `P::head :- body.` so that each ground instance also needs a free coin of its own, whose
// first argument is `number`. Nothing for a statement without a probability. Throws TextError.
std::optional<CoinRule> rewrite_coin_rule(std::string_view statement, std::size_t number);

}  // namespace tiltsat
