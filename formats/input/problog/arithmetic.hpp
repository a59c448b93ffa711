#pragma once

#include <compare>
#include <cstdint>

#include "formats/input/problog/term_store.hpp"

namespace tiltsat::problog {

// All of these throw TextError for a term that is not arithmetic, or whose value is undefined.

// The number that a term stands for. As in ProbLog, `/` always gives a real, and reals keep 15
// digits, so that 0.1 + 0.2 is 0.3.
TermId evaluate(TermStore& terms, TermId term);
double evaluate_real(TermStore& terms, TermId term);
std::int64_t evaluate_integer(TermStore& terms, TermId term);
std::partial_ordering compare_values(TermStore& terms, TermId left, TermId right);

}  // namespace tiltsat::problog
