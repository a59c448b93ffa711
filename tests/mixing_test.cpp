#include "relaxations/satnet/mixing.hpp"

#include <gmock/gmock.h>

#include <array>

#include "solver/random.hpp"

namespace tiltsat::test {
namespace {

// The outputs and the input slopes of a random layer, whose sizes fit no block or vector.
std::vector<double> both_passes(const MixingOptions& options) {
  constexpr std::size_t kVariables = 45;
  constexpr std::size_t kVisible = 37;
  constexpr std::size_t kRank = 11;
  constexpr std::size_t kExamples = 6;
  Random random{1};
  std::vector<double> matrix(kVariables * kVariables);
  for (std::size_t i = 0; i < kVariables; ++i)
    for (std::size_t j = 0; j < i; ++j)
      matrix[i * kVariables + j] = matrix[j * kVariables + i] = random.uniform() - 0.5;
  std::array<double, kExamples * kVisible> inputs{};
  std::array<bool, inputs.size()> given{};
  for (double& input : inputs) input = random.uniform();
  for (bool& mark : given) mark = random.below(2) == 0;

  std::vector<double> results(2 * inputs.size());
  std::vector<double> vectors(kExamples * kVariables * kRank);
  std::vector<double> duals(vectors.size());
  std::vector<double> pulls(kExamples * kVariables);
  std::array<std::uint32_t, kExamples> sweeps{};
  const auto outputs = std::span{results}.first(inputs.size());
  const MixingBatch<double> batch{kVariables, kVisible, kRank,   matrix, inputs,
                                  given,      outputs,  vectors, pulls,  sweeps};
  mix_forward(batch, options);
  mix_backward<double>(batch, options, inputs, std::span{results}.last(inputs.size()), duals);
  return results;
}

TEST(Mixing, ThreadsAndVectorWidthsAgree) {
  const std::vector<double> expected = both_passes({.tolerance = 0});
  EXPECT_EQ(both_passes({.tolerance = 0, .threads = 3}), expected);
  EXPECT_NE(both_passes({.tolerance = 0, .seed = 2}), expected);
  for (const VectorWidth width : {VectorWidth::bits128, VectorWidth::bits256})
    EXPECT_THAT(both_passes({.tolerance = 0, .width = std::min(width, widest_vectors())}),
                testing::Pointwise(testing::DoubleNear(1e-6), expected));
}

}  // namespace
}  // namespace tiltsat::test
