#pragma once

#include "inference/count/measure.hpp"
#include "inference/draw/source.hpp"

namespace tiltsat {

// Exact draws from a circuit that records the task's columns: 512 lanes go down it together, and
// each node deals its lanes out to its branches. With `stratified`, nodes deal out exact shares.
Sources descent_of(Measure& measure, const Task& task, bool stratified);

}  // namespace tiltsat
