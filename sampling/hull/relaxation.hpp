#pragma once

#include <optional>

#include "sampling/hull/certificate.hpp"
#include "sampling/task.hpp"

namespace tiltsat {

// Tests the targets against each constraint on its own, read as a linear inequality. That needs no
// search, and finds the short proofs that a rounded gradient can miss.
std::optional<Certificate> refute_by_relaxation(const Problem& problem, const Task& task,
                                                const Trail& root, const Tolerance& tolerance);

}  // namespace tiltsat
