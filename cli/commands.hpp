#pragma once

#include "api/sample.hpp"

namespace tiltsat {

using SampleFunction = SampleResult (*)(const Problem&, const SampleOptions&, ModelSink&);

// Returns the exit status. `sampler` serves the command `sample`.
int run_command_line(int argc, const char* const* argv, SampleFunction sampler);

}  // namespace tiltsat
