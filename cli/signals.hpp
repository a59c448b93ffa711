#pragma once

#include "solver/interrupt.hpp"

namespace tiltsat {

// Raised by the time limit and, after `catch_termination`, by SIGINT and SIGTERM.
const Interrupt& process_interrupt();

void start_time_limit(double seconds);

// The first such signal lets the run write what it has; a second one ends the process.
void catch_termination();

}  // namespace tiltsat
