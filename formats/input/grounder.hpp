#pragma once

#include <span>
#include <string>

#include "formats/input/rewriting.hpp"
#include "solver/interrupt.hpp"

namespace tiltsat {

struct Grounding {
  std::string aspif;
  std::string messages;  // The grounder's warnings, with places in the user's files.
};

// Runs $TILTSAT_GRINGO, or else gringo, clingo or Python's clingo module. Each of `constants` is
// NAME=VALUE.
Grounding ground(const Rewriting& program, std::span<const std::string> constants,
                 const std::string& python, const Interrupt& interrupt);

}  // namespace tiltsat
