#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "api/infer.hpp"
#include "api/sample.hpp"
#include "api/solve.hpp"
#include "formats/input/load.hpp"

namespace tiltsat::test {

// The true shown atoms, sorted and joined by spaces.
using Answer = std::string;

class Collector final : public ModelSink {
 public:
  explicit Collector(const Problem& problem) : problem_{problem} {}
  void write(const ModelRows& rows, std::span<const double> weights) override;

  std::vector<Answer> answers;
  std::vector<double> probabilities;

 private:
  const Problem& problem_;
};

Answer join_sorted(std::vector<std::string> atoms);

Problem parse(std::string text, const LoadOptions& options = {});
// The message of the InputError that reading raises; empty if there is none.
std::string error_of(std::string text, const LoadOptions& options = {});

// Sorted, with repeats.
std::vector<Answer> enumerate(const Problem& problem, SolveOptions options = {});

struct Sample {
  SampleResult result;
  std::vector<Answer> answers;

  std::vector<double> probabilities = {};  // Of a lottery.

  // The share of the answers that hold all of these atoms.
  double share(std::initializer_list<std::string_view> atoms) const;
};
Sample draw(const Problem& problem, const SampleOptions& options = {});

// The answer to the only query, which must be exact.
double probability(const Problem& problem);

// `usual`, or more if $TILTSAT_ROUNDS asks for a longer run.
std::uint64_t rounds(std::uint64_t usual);

}  // namespace tiltsat::test
