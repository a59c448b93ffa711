#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "formats/input/scanner.hpp"
#include "problem/problem.hpp"

namespace tiltsat {

// A constant between 0 and 1, such as `0.3` or `1/6`. Throws TextError.
double parse_probability(std::string_view text);

// Adds one term to the problem's cost. `place` is asked only for a message. Throws TextError.
void add_cost_term(std::string_view text, const std::function<std::string()>& place,
                   Problem& problem);

// Whether a line that starts with this word belongs to the appendix of DIMACS or aspif.
inline bool starts_appendix(std::string_view word) { return word == "pats" || word == "cost"; }

// Reads `pats` and `cost` lines up to the end of the text.
void read_appendix(Scanner& scanner, Problem& problem);

}  // namespace tiltsat
