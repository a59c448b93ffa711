#pragma once

#include "formats/input/outputs.hpp"
#include "formats/input/source.hpp"
#include "problem/problem.hpp"

namespace tiltsat {

bool looks_like_aspif(const Source& source);

// Reads one step of aspif, with statement 1000 and the appendix. `origin` is the rewritten source
// program, if the text comes from our own call of the grounder.
Problem read_aspif(const Source& source, const Rewriting* origin = nullptr);

}  // namespace tiltsat
