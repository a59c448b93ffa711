#pragma once

#include <span>
#include <string>

#include "formats/output/output_file.hpp"
#include "formats/output/writer.hpp"
#include "problem/ablation.hpp"
#include "problem/results.hpp"

namespace tiltsat {

// Medians over the seeds, each with half the distance between its quartiles.
std::string ablation_table(std::span<const AblationRun> runs);

// The table as text, and the traces in any other format.
void write_ablation(std::span<const AblationRun> runs, const Ending& ending, OutputFile& file,
                    OutputFormat format);

}  // namespace tiltsat
