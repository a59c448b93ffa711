#pragma once

#include "problem/problem.hpp"
#include "problem/results.hpp"
#include "sampling/options.hpp"
#include "sampling/stop_rule.hpp"

namespace tiltsat {

// Draws models into `sink` until the options' stop rule holds, or the run ends for a reason that
// the result gives.
SampleResult draw_by_branching(const Problem& problem, Task& task, const SampleOptions& options,
                               ModelSink& sink);

void report_verdict(Verdict verdict, Ending& ending);
// Fills in what follows from the frequencies of the task's counted literals.
void summarize(const Problem& problem, const Task& task, std::span<const double> frequencies,
               SampleResult& result);

}  // namespace tiltsat
