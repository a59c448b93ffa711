#include "solver/lanes/lanes.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "solver/lanes/coach.hpp"
#include "solver/program/translation.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/random_cnf.hpp"

namespace tiltsat::test {
namespace {

// Everything that lanes need, for a problem without targets.
struct Rig {
  explicit Rig(const std::string& text) : problem{parse(text)} { coach.update(plan); }

  Problem problem;
  Translation translation = translate(problem.program);
  std::unique_ptr<Solver> solver = make_solver(translation.theory);
  Definitions definitions =
      find_definitions(translation.theory, solver->trail(), translation.choices);
  LanePlan plan = outline_plan(translation.theory, definitions, {});
  Coach coach{definitions, *solver};

  std::vector<Answer> sweep(Lanes& lanes) const {
    lanes.sweep(kLaneCount);
    ModelRows rows{problem.shown.size()};
    lanes.extract(translation(problem.shown.lits()), rows);
    Collector collector{problem};
    collector.write(rows, {});
    return collector.answers;
  }
};

constexpr const char* kNetwork = R"(
  node(1..25). { link(X,Y) } :- node(X), node(Y), |X-Y| < 3.
  reach(1). reach(Y) :- node(Y), 3 #sum { 2,X : link(X,Y), reach(X); 1 : link(Y,Y) }.
  busy(X) :- node(X), 3 { link(X,Y) }.)";

TEST(Lanes, LoopsAndSumsKillNoLane) {
  const Rig rig{kNetwork};
  Lanes lanes{rig.plan, 1};
  EXPECT_EQ(rig.sweep(lanes).size(), kLaneCount);
}

TEST(Lanes, EveryVectorWidthGivesTheSameModels) {
  const Rig rig{kNetwork};
  Lanes narrow{rig.plan, 7, VectorWidth::bits128};
  const std::vector<Answer> expected = rig.sweep(narrow);
  for (const VectorWidth width : {VectorWidth::bits256, VectorWidth::bits512}) {
    Lanes wide{rig.plan, 7, std::min(width, widest_vectors())};
    EXPECT_TRUE(rig.sweep(wide) == expected);
  }
}

TEST(Lanes, ReplaysKeepLaterLanesAlive) {
  Rig rig{random_3sat(30, 105, 4)};
  const std::vector<Answer> models = enumerate(rig.problem);
  Lanes lanes{rig.plan, 1};
  EXPECT_LT(rig.sweep(lanes).size(), kLaneCount / 10);
  for (int round = 0; round < 4; ++round) {
    for (std::uint32_t lane = 0; lane < kLaneCount; ++lane)
      if (!test_bit(lanes.alive().words, lane)) rig.coach.replay(lanes, lane, kUnlimited);
    rig.coach.update(rig.plan);
    for (const Answer& answer : rig.sweep(lanes))
      ASSERT_TRUE(std::ranges::binary_search(models, answer));
  }
  EXPECT_GT(lanes.alive().count(), kLaneCount * 9 / 10);
}

TEST(Lanes, MendedLanesAreModelsEvenIfTheWorkRunsOut) {
  const Rig rig{random_3sat(30, 105, 4)};
  const std::vector<Answer> models = enumerate(rig.problem);
  std::vector<std::size_t> survivors;
  for (const std::uint64_t work_limit : {20'000, 20'000'000}) {
    const LanePlan plan =
        mending_plan(rig.translation.theory, rig.definitions, {}, work_limit, kNeverInterrupted);
    Lanes narrow{plan, 1, VectorWidth::bits128};
    Lanes wide{plan, 1};
    const std::vector<Answer> answers = rig.sweep(wide);
    EXPECT_TRUE(rig.sweep(narrow) == answers);
    for (const Answer& answer : answers) ASSERT_TRUE(std::ranges::binary_search(models, answer));
    survivors.push_back(answers.size());
  }
  EXPECT_GT(survivors[0], 0);
  EXPECT_LT(survivors[0], kLaneCount);
  EXPECT_EQ(survivors[1], kLaneCount);
}

TEST(Lanes, ALargeLooseFormulaIsMendedAndMeetsItsTargets) {
  const Problem problem = parse(random_3sat(2000, 5000, 1), {.targets = {"5=0.2", "17=0.9"}});
  const Sample sample = draw(problem);
  EXPECT_GT(sample.result.from_lanes, 900);
  EXPECT_NEAR(sample.share({"5"}), 0.2, 0.001);
  EXPECT_NEAR(sample.share({"17"}), 0.9, 0.001);
  EXPECT_NEAR(sample.share({"5", "17"}), 0.18, 0.03);
}

TEST(Dice, SubsetsAreExactAndEven) {
  using P = Pack<16>;
  Dice dice{3};
  const P eligible = Mask::first(300);
  for (const std::uint32_t size : {1U, 40U, 150U, 299U}) {
    std::vector<int> hits(kLaneCount);
    for (int round = 0; round < 3000; ++round) {
      const Mask chosen = dice.subset(eligible, size).mask();
      ASSERT_EQ(chosen.count(), size);
      for_each_set_bit(chosen.words, [&](std::size_t lane) { ++hits[lane]; });
    }
    const double expected = 10.0 * size;
    const double deviation = std::sqrt(expected * (1 - size / 300.0));
    for (std::size_t lane = 0; lane < 300; ++lane) EXPECT_NEAR(hits[lane], expected, 5 * deviation);
  }
}

}  // namespace
}  // namespace tiltsat::test
