#pragma once

#include <string_view>

#include "formats/output/writer.hpp"
#include "problem/weighted_cnf.hpp"

namespace tiltsat {

// It is `done` once the optimum is proved.
Status status_of(const MaxSatResult& result);

// The `o` line for a better solution, which only text has.
void write_improvement(Penalty cost, OutputFile& file, const WriterOptions& options);
void write_maxsat(const MaxSatResult& result, OutputFile& file, const WriterOptions& options);

}  // namespace tiltsat
