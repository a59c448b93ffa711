#pragma once

#include "inference/draw/source.hpp"
#include "problem/results.hpp"
#include "sampling/options.hpp"
#include "sampling/stop_rule.hpp"

namespace tiltsat {

struct Pumped {
  Tally tally;
  Verdict verdict;  // `go_on` after an interrupt, `too_long` at the most models.
};

// Moves models from the sources to the sink, if there is one, until the rule is met.
Pumped pump(const Sources& sources, const Task& task, StopRule rule, const SampleOptions& options,
            ModelSink* sink, std::uint64_t most_models = kUnlimited);

}  // namespace tiltsat
