#pragma once

#include <span>

#include "solver/theory.hpp"

namespace tiltsat {

// A theory with the same variables and the models that hold `given`, but with fewer and shorter
// clauses. Each literal less is one less to tie components together.
Theory prepare_for_counting(const Theory& theory, std::span<const Lit> given,
                            std::uint64_t work_limit, const Interrupt& interrupt,
                            std::uint64_t& work);

}  // namespace tiltsat
