#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>

#include "tests/support/harness.hpp"
#include "tests/support/random_cnf.hpp"

namespace tiltsat::test {
namespace {

using testing::Each;

constexpr const char* kOneOfThree = "p cnf 3 4\n1 2 3 0\n-1 -2 0\n-1 -3 0\n-2 -3 0\n";

class BothRoutes : public testing::TestWithParam<LaneUse> {};
INSTANTIATE_TEST_SUITE_P(Sampling, BothRoutes, testing::Values(LaneUse::never, LaneUse::always));

TEST_P(BothRoutes, FairCoinsAreIndependent) {
  const Problem problem = parse("{h(1..2)}. _pr_(h(1..2),5000). win :- h(1), h(2).");
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const Sample sample = draw(problem, {.lanes = GetParam(), .seed = seed});
    EXPECT_EQ(sample.result.from_lanes, GetParam() == LaneUse::always ? 1000 : 0);
    EXPECT_NEAR(sample.share({"h(1)"}), 0.5, 0.001);
    EXPECT_NEAR(sample.share({"win"}), 0.25, 0.04);
  }
}

TEST_P(BothRoutes, AtomsWithoutTargetsAreRandom) {
  const Sample sample = draw(parse("{a;b;c}. win :- a, b. _pr_(c,1000)."), {.lanes = GetParam()});
  EXPECT_NEAR(sample.share({"a"}), 0.5, 0.06);
  EXPECT_NEAR(sample.share({"win"}), 0.25, 0.05);
}

TEST_P(BothRoutes, OneModelIsAFairDraw) {
  const Problem free = parse("p cnf 1 0\n", {.targets = {"1=0.2"}});
  const Problem exclusive = parse(kOneOfThree, {.targets = {"1=0.1", "2=0.3", "3=0.6"}});
  for (const Problem* problem : {&free, &exclusive}) {
    Sample draws;
    for (std::uint64_t seed = 0; seed < 2000; ++seed)
      draws.answers.push_back(
          draw(*problem, {.models = 1, .lanes = GetParam(), .seed = seed}).answers.at(0));
    for (const Target& target : problem->targets)
      EXPECT_NEAR(draws.share({target.name}), target.probability, 0.035) << target.name;
  }
}

TEST_P(BothRoutes, SmallSamplesAreRoundedNotScattered) {
  const Problem problem = parse("p cnf 2 0\n", {.targets = {"1=0.5", "2=0.25"}});
  for (std::uint64_t seed = 0; seed < 50; ++seed) {
    const Sample sample = draw(problem, {.models = 20, .lanes = GetParam(), .seed = seed});
    EXPECT_EQ(sample.share({"1"}), 0.5);
    EXPECT_EQ(sample.share({"2"}), 0.25);
  }
}

TEST_P(BothRoutes, CertainTargetsHoldInEveryModel) {
  const Problem problem = parse("p cnf 3 1\n1 2 3 0\n", {.targets = {"1=0", "2 | 1=1"}});
  EXPECT_THAT(draw(problem, {.lanes = GetParam()}).answers, Each(testing::AnyOf("2", "2 3")));
}

TEST_P(BothRoutes, ThreadsAreReproducibleAndMeetTheTargets) {
  const Problem problem = parse(random_3sat(40, 60, 1), {.targets = {"1=0.3", "2=0.6", "3=0.5"}});
  for (const std::optional<std::uint64_t> models : {std::optional<std::uint64_t>{}, {20'000}}) {
    SampleOptions options{.models = models, .lanes = GetParam(), .threads = 3};
    const Sample sample = draw(problem, options);
    EXPECT_EQ(sample.answers.size(), models.value_or(sample.result.size));
    EXPECT_NEAR(sample.share({"1"}), 0.3, 0.001);
    EXPECT_NEAR(sample.share({"2"}), 0.6, 0.001);
    EXPECT_TRUE(draw(problem, options).answers == sample.answers);
    options.seed = 2;
    EXPECT_FALSE(draw(problem, options).answers == sample.answers);
  }
}

// Variable 21 needs all the others, which fair coins would give once in a million models.
TEST_P(BothRoutes, RareFeaturesAppear) {
  std::string text = "p cnf 21 20\n";
  for (int needed = 1; needed <= 20; ++needed) text += "-21 " + std::to_string(needed) + " 0\n";
  EXPECT_GT(draw(parse(text), {.models = 5000, .lanes = GetParam()}).share({"21"}), 0.02);
}

TEST(Sampling, SteepestReachesAThresholdWithFewModels) {
  const Problem problem = parse(kOneOfThree, {.targets = {"1=0.1234", "2=0.3141", "3=0.5625"}});
  const Sample sample = draw(problem, {.threshold = 1e-6, .policy = "steepest"});
  double cost = 0;
  for (const Target& target : problem.targets)
    cost += std::pow(sample.share({target.name}) - target.probability, 2) / 3;
  EXPECT_LE(cost, 1e-6);
  EXPECT_NEAR(sample.result.cost, cost, 1e-12);
  EXPECT_LT(sample.answers.size(), 400);
  EXPECT_TRUE(sample.result.targets_only);
  EXPECT_GE(draw(problem, {.models = 5000, .threshold = 1e-3}).answers.size(), 5000);
}

TEST(Sampling, AnInterruptKeepsTheSampleSoFar) {
  Interrupt interrupt;
  const auto progress = [&](std::uint64_t models, const auto& /*cost*/) {
    if (models >= 3000) interrupt.raise();
  };
  const Sample sample =
      draw(parse("p cnf 9 0\n"),
           {.models = 1'000'000'000, .interrupt = &interrupt, .progress = progress});
  EXPECT_EQ(sample.result.status, Status::limit);
  EXPECT_GE(sample.result.size, 3000);
  EXPECT_EQ(sample.result.size, sample.answers.size());
}

}  // namespace
}  // namespace tiltsat::test
