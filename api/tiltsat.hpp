#pragma once

// The C++ interface, as docs/cpp.md describes it.

#include "api/ablate.hpp"
#include "api/infer.hpp"
#include "api/maxsat.hpp"
#include "api/reify.hpp"
#include "api/sample.hpp"
#include "api/solve.hpp"
#include "api/time_limit.hpp"
#include "formats/input/formula.hpp"
#include "formats/input/load.hpp"
#include "problem/errors.hpp"
#include "relaxations/boltzmann/annealing.hpp"
#include "relaxations/boltzmann/classifier.hpp"
#include "relaxations/boltzmann/encoding.hpp"
#include "relaxations/boltzmann/gibbs.hpp"
#include "relaxations/boltzmann/probe.hpp"
#include "relaxations/satnet/mixing.hpp"
#include "relaxations/satnet/rules.hpp"
