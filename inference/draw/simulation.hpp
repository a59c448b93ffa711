#pragma once

#include "inference/draw/source.hpp"
#include "inference/space.hpp"

namespace tiltsat {

// Exact draws from a generative space without evidence: lanes toss the inputs and derive the rest.
Sources simulation_of(const Space& space);

}  // namespace tiltsat
