#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "formats/output/output_file.hpp"
#include "problem/problem.hpp"
#include "problem/results.hpp"

namespace tiltsat {

enum class OutputFormat : std::uint8_t { text, json, jsonl, csv };

// Writes models as they come, and then what its format says about the result.
class Writer : public ModelSink {
 public:
  virtual void finish(const SampleResult& /*result*/) {}
  virtual void finish(const SolveResult& /*result*/) {}
};

struct WriterOptions {
  OutputFormat format = OutputFormat::text;
  bool quiet = false;        // Leave the models out.
  bool weighted = false;     // The models will come with probabilities.
  bool competition = false;  // DIMACS text has `s` and `v` lines, as a SAT solver's does.
};

// `problem` and `file` must outlive the writer.
std::unique_ptr<Writer> make_writer(const Problem& problem, OutputFile& file,
                                    const WriterOptions& options);

std::string_view status_name(Status status);

}  // namespace tiltsat
