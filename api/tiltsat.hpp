#pragma once

// The C++ interface, as docs/cpp.md describes it.

#include "api/ablate.hpp"
#include "api/infer.hpp"
#include "api/reify.hpp"
#include "api/sample.hpp"
#include "api/solve.hpp"
#include "api/time_limit.hpp"
#include "formats/input/load.hpp"
#include "problem/errors.hpp"
