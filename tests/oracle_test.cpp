// The solver and both samplers against brute force, on seeded random inputs.

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>

#include "tests/support/random_cnf.hpp"
#include "tests/support/random_program.hpp"

namespace tiltsat::test {
namespace {

// Rare paths run all the time under these.
SolverSettings settings_for(std::uint64_t seed) {
  if (seed % 2 == 0) return {};
  return {.reduce_interval = 1,
          .longest_backjump = 1,
          .mode_interval = 1,
          .work_before_simplifying = 0};
}

// Returns how many models came from lanes.
std::uint64_t expect_valid_samples(Problem problem, const std::vector<Answer>& models,
                                   std::uint64_t seed) {
  if (seed % 3 == 0) problem.add_target({"first", problem.shown.lits()[0], 0.4});
  std::uint64_t from_lanes = 0;
  for (const LaneUse lanes : {LaneUse::never, LaneUse::always}) {
    const Sample sample = draw(problem, {.models = 70, .lanes = lanes, .seed = seed});
    EXPECT_EQ(sample.result.status == Status::unsatisfiable, models.empty());
    EXPECT_EQ(sample.answers.size(), models.empty() ? 0 : 70);
    for (const Answer& answer : sample.answers)
      EXPECT_TRUE(std::ranges::binary_search(models, answer)) << answer;
    from_lanes += sample.result.from_lanes;
  }
  return from_lanes;
}

TEST(Oracle, CnfEnumeration) {
  for (std::uint64_t seed = 0; seed < rounds(2000); ++seed) {
    const RandomCnf cnf{seed};
    ASSERT_EQ(enumerate(parse(cnf.dimacs()), {.solver = settings_for(seed)}), cnf.models())
        << cnf.dimacs();
  }
}

TEST(Oracle, CnfSamples) {
  std::uint64_t from_lanes = 0;
  for (std::uint64_t seed = 0; seed < rounds(600) && !HasFailure(); ++seed) {
    const RandomCnf cnf{seed};
    SCOPED_TRACE(cnf.dimacs());
    from_lanes += expect_valid_samples(parse(cnf.dimacs()), cnf.models(), seed);
  }
  EXPECT_GT(from_lanes, 10'000);
}

TEST(Oracle, ProgramEnumeration) {
  for (std::uint64_t seed = 0; seed < rounds(10'000); ++seed) {
    const RandomProgram program{seed};
    ASSERT_EQ(
        enumerate(parse(program.aspif()), {.ignore_minimize = true, .solver = settings_for(seed)}),
        program.answers(program.stable_models()))
        << program.aspif();
  }
}

TEST(Oracle, ProgramProjection) {
  for (std::uint64_t seed = 0; seed < rounds(3000); ++seed) {
    const RandomProgram program{seed};
    RandomProgram::AtomSet mask = 0;
    for (const int atom : program.projection) mask |= 1U << atom;
    std::map<Answer, RandomProgram::AtomSet> projections;
    std::set<RandomProgram::AtomSet> expected;
    for (const auto model : program.stable_models())
      expected.insert(projections[program.shown(model)] = model & mask);

    std::vector<RandomProgram::AtomSet> found;
    for (const Answer& answer :
         enumerate(parse(program.aspif()),
                   {.project = true, .ignore_minimize = true, .solver = settings_for(seed)}))
      found.push_back(projections.at(answer));
    ASSERT_THAT(found, testing::UnorderedElementsAreArray(expected)) << program.aspif();
  }
}

TEST(Oracle, ProgramDecisionAndOptimum) {
  for (std::uint64_t seed = 0; seed < rounds(10'000); ++seed) {
    const RandomProgram program{seed};
    const Problem problem = parse(program.aspif());
    const auto optimal = program.optimal_models();
    Collector found{problem};
    const SolveResult result = solve(problem, {.solver = settings_for(seed)}, found);
    ASSERT_EQ(result.status == Status::unsatisfiable, optimal.empty()) << program.aspif();
    if (optimal.empty()) continue;
    ASSERT_EQ(result.costs, program.costs(optimal.front())) << program.aspif();
    ASSERT_THAT(program.answers(optimal), testing::Contains(found.answers.back()))
        << program.aspif();
  }
}

TEST(Oracle, ProgramSamples) {
  std::uint64_t from_lanes = 0;
  for (std::uint64_t seed = 0; seed < rounds(1500) && !HasFailure(); ++seed) {
    const RandomProgram program{seed};
    SCOPED_TRACE(program.aspif());
    from_lanes += expect_valid_samples(parse(program.aspif()),
                                       program.answers(program.optimal_models()), seed);
  }
  EXPECT_GT(from_lanes, 20'000);
}

// Large enough for simplification, vivification and local search to have work to do.
TEST(Oracle, DecisionAgreesWithEnumeration) {
  for (std::uint64_t seed = 0; seed < rounds(3000) / 10; ++seed) {
    std::string text = random_3sat(45, 175, seed);
    for (int var = 46; var < 70; ++var)
      text += fmt::format("-{0} {1} 0 -{0} -{2} 0 {0} -{1} {2} 0 {0} {3} {4} 0 x{5} {0} {3} 0\n",
                          var, var - 45, var - 30, var - 20, var - 40, var + 30);
    const Problem problem = parse(text + "70 0 71 0 72 0 73 0 74 0 75 0");
    const auto models = enumerate(problem);
    Collector found{problem};
    solve(problem, {.solver = settings_for(1)}, found);
    ASSERT_EQ(found.answers.size(), models.empty() ? 0 : 1) << seed;
    for (const Answer& answer : found.answers)
      ASSERT_TRUE(std::ranges::binary_search(models, answer)) << seed;
  }
}

// Too large for brute force, but the count must not depend on how the search goes.
TEST(Oracle, CountsAgreeAcrossSettings) {
  std::size_t total = 0;
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    const Problem problem = parse(random_3sat(60, 245, seed));
    const auto models = enumerate(problem);
    ASSERT_EQ(enumerate(problem, {.solver = settings_for(1)}), models) << seed;
    ASSERT_EQ(std::ranges::adjacent_find(models), models.end()) << seed;
    total += models.size();
  }
  EXPECT_GT(total, 1000);
}

}  // namespace
}  // namespace tiltsat::test
