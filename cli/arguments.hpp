#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "api/ablate.hpp"
#include "api/infer.hpp"
#include "api/maxsat.hpp"
#include "api/sample.hpp"
#include "api/solve.hpp"
#include "formats/input/load.hpp"
#include "formats/output/writer.hpp"

namespace tiltsat {

enum class Command : std::uint8_t { sample, infer, solve, ablate, reify, maxsat };

struct Arguments {
  Command command = Command::sample;
  std::vector<std::string> files;
  std::string output;
  std::string proof;
  std::optional<double> time_limit;
  LoadOptions load;
  WriterOptions writer;
  SampleOptions sample;
  InferOptions infer;
  SolveOptions solve;
  AblateOptions ablate;
  MaxSatOptions maxsat;
  std::uint64_t copies = 0;  // For `reify`.
};

// Nothing if it has printed the help or the version. Throws UsageError.
std::optional<Arguments> parse_arguments(int argc, const char* const* argv);

}  // namespace tiltsat
