#pragma once

#include <functional>
#include <string_view>

#include "cost/expression.hpp"

namespace tiltsat {

// Maps the text inside `f(…)` to the index of a frequency.
using FrequencyResolver = std::function<std::uint32_t(std::string_view atom)>;

// Parses a cost term in infix notation, function notation or a mix of them. Throws TextError.
NodeId parse_term(std::string_view text, ExpressionGraph& graph, const FrequencyResolver& resolve);

}  // namespace tiltsat
