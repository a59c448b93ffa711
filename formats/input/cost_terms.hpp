#pragma once

#include <string_view>

#include "formats/input/scanner.hpp"
#include "problem/problem.hpp"

namespace tiltsat {

// A term without frequencies, such as `0.3` or `1/6`.
std::optional<double> parse_constant(std::string_view text);
// A constant between 0 and 1. Throws TextError.
double parse_probability(std::string_view text);

// Both throw TextError. A cost term that is a sum of squared errors becomes targets.
void add_term(std::string_view text, const Problem& problem, Terms& terms);
void add_cost_term(std::string_view text, Problem& problem);

// Whether a line that starts with this word belongs to the appendix of DIMACS or aspif.
inline bool starts_appendix(std::string_view word) { return word == "pats" || word == "cost"; }

// Reads `pats` and `cost` lines up to the end of the text.
void read_appendix(Scanner& scanner, Problem& problem);

}  // namespace tiltsat
