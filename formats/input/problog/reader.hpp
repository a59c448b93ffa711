#pragma once

#include <span>
#include <string>

#include "formats/input/source.hpp"
#include "problem/problem.hpp"
#include "solver/interrupt.hpp"

namespace tiltsat {

// Grounds what the queries and the evidence of a ProbLog program need, and the `wanted` atoms,
// which options name. Models show the queries or, if there are none, all atoms.
Problem read_problog(std::span<const Source> sources, std::span<const std::string> wanted,
                     bool queries_follow, const Interrupt& interrupt);

}  // namespace tiltsat
