#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "solver/interrupt.hpp"

namespace tiltsat {

struct ProcessResult {
  std::string out;
  std::string err;
  int exit_status = 0;
  int signal = 0;  // The one that killed it, if any.
};

// Runs a program from the PATH, without a shell. Nothing if there is no such program. An interrupt,
// or output beyond the input limit, kills it and throws.
std::optional<ProcessResult> run_process(std::vector<std::string> command, std::string_view input,
                                         const Interrupt& interrupt);

}  // namespace tiltsat
