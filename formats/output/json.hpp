#pragma once

#include "formats/output/writer.hpp"
#include "problem/ablation.hpp"

namespace tiltsat {

// One object for the whole run. It counts equal models, so it keeps each distinct one in memory.
std::unique_ptr<Writer> make_json_writer(const Problem& problem, OutputFile& file);
// One object per line and model.
std::unique_ptr<Writer> make_jsonl_writer(const Names& atoms, OutputFile& file);

// One object, or one line per query.
void write_json(const InferResult& result, OutputFile& file, bool as_lines);
// One object, or one line per point of the traces.
void write_json(std::span<const AblationRun> runs, const Ending& ending, OutputFile& file,
                bool as_lines);

}  // namespace tiltsat
