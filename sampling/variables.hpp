#pragma once

// Which variables a sampler leaves to chance, and in what order.

#include "sampling/scalar_sampler.hpp"
#include "sampling/task.hpp"
#include "solver/definitions.hpp"

namespace tiltsat {

// Parameters first, so that they can be steered; then what the user, or else the program, chooses.
Definitions order_variables(const Task& task, const Trail& root);

RandomChoices random_choices(const Task& task, const Definitions& definitions);

}  // namespace tiltsat
