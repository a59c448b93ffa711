#pragma once

#include "formats/output/output_file.hpp"
#include "formats/output/writer.hpp"
#include "problem/results.hpp"

namespace tiltsat {

void write_queries(const InferResult& result, OutputFile& file, OutputFormat format);

}  // namespace tiltsat
