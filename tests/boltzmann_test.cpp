#include <fmt/format.h>
#include <gtest/gtest.h>

#include <bitset>

#include "api/tiltsat.hpp"
#include "tests/support/harness.hpp"

namespace tiltsat::test {
namespace {

std::vector<std::string> letters() { return {"a", "b", "c", "d", "e"}; }

struct Sentence {
  std::string text;
  std::bitset<32> models;
};

Sentence random_sentence(Random& random, std::uint64_t size) {
  if (size == 1) {
    const std::size_t letter = random.below(letters().size());
    Sentence atom{letters()[letter], {}};
    for (std::size_t bits = 0; bits < 32; ++bits) atom.models[bits] = (bits >> letter) % 2 == 1;
    return random.coin() ? atom : Sentence{"not " + atom.text, ~atom.models};
  }
  const std::uint64_t left_size = 1 + random.below(size - 1);
  const Sentence left = random_sentence(random, left_size);
  const Sentence right = random_sentence(random, size - left_size);
  const auto a = left.models;
  const auto b = right.models;
  const std::array<Sentence, 6> connectives{{{"&", a & b},
                                             {"|", a | b},
                                             {"^", a ^ b},
                                             {"->", ~a | b},
                                             {"<-", a | ~b},
                                             {"<->", ~(a ^ b)}}};
  const Sentence& chosen = connectives[random.below(connectives.size())];
  return {fmt::format("({} {} {})", left.text, chosen.text, right.text), chosen.models};
}

std::vector<double> corner(std::size_t bits, std::size_t width) {
  std::vector<double> point(width);
  for (std::size_t i = 0; i < width; ++i) point[i] = static_cast<double>((bits >> i) % 2);
  return point;
}

void expect_slopes(std::span<double> point, std::span<const double> slopes, auto function) {
  constexpr double kStep = 1e-6;
  for (std::size_t i = 0; i < point.size(); ++i) {
    point[i] += kStep;
    const double above = function();
    point[i] -= 2 * kStep;
    const double below = function();
    point[i] += kStep;
    ASSERT_NEAR(slopes[i], (above - below) / (2 * kStep), 1e-5 * (1 + std::abs(slopes[i])));
  }
}

TEST(Boltzmann, TheEnergyIsLeastExactlyAtTheModels) {
  std::uint64_t with_helpers = 0;
  for (std::uint64_t seed = 0; seed < rounds(2000); ++seed) {
    Random random{seed};
    const Sentence sentence = random_sentence(random, 1 + random.below(seed % 4 == 0 ? 150 : 12));
    const Network network = encode(read_formulas({&sentence.text, 1}, letters()), 2);
    with_helpers += network.helpers.empty() ? 0 : 1;
    Probe probe{network};
    for (std::size_t bits = 0; bits < 32; ++bits) {
      probe.move_to(corner(bits, 5));
      const double above_ground = probe.least_energy() + 2 * kMargin * network.dnf_count;
      ASSERT_GE(above_ground, 0) << sentence.text;
      ASSERT_EQ(above_ground == 0, sentence.models[bits]) << sentence.text;
      ASSERT_EQ(probe.is_model(), sentence.models[bits]) << sentence.text;
      if (network.helpers.empty() || above_ground > 0) continue;
      // No other value of a helper is as good.
      std::vector<double> point = corner(bits, 5);
      point.resize(network.width());
      network.define_helpers(point);
      double& helper = point[5 + random.below(network.helpers.size())];
      helper = 1 - helper;
      std::vector<double> activations;
      network.activate(point, activations);
      ASSERT_GT(network.least_energy(activations), probe.least_energy()) << sentence.text;
    }
  }
  EXPECT_GT(with_helpers, 100);
}

TEST(Boltzmann, GradientsMatchFiniteDifferences) {
  for (std::uint64_t seed = 0; seed < rounds(300); ++seed) {
    Random random{seed};
    const std::array texts{random_sentence(random, 1 + random.below(100)).text,
                           random_sentence(random, 1 + random.below(8)).text};
    Network network = encode(read_formulas(texts, letters()), 0.5 + 3 * random.uniform());
    std::vector<double> point(5);
    for (double& value : point) value = random.uniform();
    Probe probe{network};
    const auto free_energy = [&] {
      probe.move_to(point);
      return probe.free_energy();
    };
    std::vector<double> by_variable(5);
    std::vector<double> by_confidence(2);
    probe.move_to(point);
    probe.add_slopes(1, by_variable, by_confidence);
    expect_slopes(point, by_variable, free_energy);
    expect_slopes(network.confidences, by_confidence, free_energy);
  }
}

TEST(Boltzmann, TheNetworkIsLinearInItsInput) {
  for (const char* connective : {" | ", " ^ ", " <-> ", " & y | "}) {
    std::string text = "x";
    for (int i = 0; i < 20'000; ++i) text += fmt::format("{}x{}", connective, i);
    EXPECT_LT(encode(read_formulas({&text, 1}), 1).runs.size(), 40 * 20'000) << connective;
  }
}

TEST(Boltzmann, GibbsSamplesFollowTheFreeEnergy) {
  const std::vector<std::string> texts{"a ^ b", "b & c -> d | a", "e | d"};
  const Network network = encode(read_formulas(texts, letters()), 2);
  const double open = std::nan("");
  const auto rows =
      gibbs_sample(network, std::array{open, open, open, open, 0.0}, {.samples = 100'000});
  std::array<double, 32> shares{};
  for (std::size_t at = 0; at < rows.size(); at += 5) {
    std::size_t bits = 0;
    for (std::size_t i = 0; i < 5; ++i) bits |= std::size_t{rows[at + i]} << i;
    shares[bits] += 1e-5;
  }
  std::array<double, 32> weights{};
  Probe probe{network};
  for (std::size_t bits = 0; bits < 16; ++bits) {
    probe.move_to(corner(bits, 5));
    weights[bits] = std::exp(-probe.free_energy());
  }
  const double total = std::reduce(weights.begin(), weights.end());
  for (std::size_t bits = 0; bits < 32; ++bits)
    EXPECT_NEAR(shares[bits], weights[bits] / total, 0.005);
}

TEST(Boltzmann, TheClassifiersGradientMatchesFiniteDifferences) {
  const std::vector<std::string> names{"a", "b", "y", "y0", "y1", "y2"};
  const std::vector<std::string> rules{"a & b -> y2", "y0 <-> a ^ b"};
  const Network network = encode(read_formulas(rules, names), 1);
  Classifier classifier{network, std::array{0.9, 0.7, 0.0, 1.0}, 2, 3, 4};
  Random random{1};
  std::vector<double> parameters(classifier.parameter_count());
  for (double& parameter : parameters) parameter = 2 * random.uniform();
  std::vector<double> slopes(parameters.size());
  classifier.add_slopes(parameters, 0, 2, slopes);
  classifier.add_slopes(parameters, 1, 1, slopes);
  expect_slopes(parameters, slopes, [&] {
    const std::vector<double> logs = classifier.log_probabilities(parameters);
    return -logs[2] - logs[3 + 1];
  });
}

}  // namespace
}  // namespace tiltsat::test
