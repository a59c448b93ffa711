// Lotteries, proofs of infeasibility and draws.

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

#include "formats/input/scanner.hpp"
#include "solver/random.hpp"
#include "tests/support/random_cnf.hpp"
#include "tests/support/random_program.hpp"

namespace tiltsat::test {
namespace {

using testing::UnorderedElementsAre;

double truth(const Answer& answer, const std::string& atom) {
  return Sample{{}, {answer}}.share({trim(atom)});
}

// The marginals of a random mixture of models, or if not `feasible` any tenths.
void add_random_targets(Problem& problem, const std::vector<Answer>& models, bool feasible,
                        Random& random) {
  std::vector<Answer> mixture(1 + random.below(8));
  for (Answer& answer : mixture) answer = models[random.below(models.size())];
  for (std::uint32_t left = 1 + random.below(9); left > 0; --left) {
    const std::uint32_t atom = random.below(problem.shown.size());
    const std::string name{problem.shown.name(atom)};
    const double probability =
        feasible ? Sample{{}, mixture}.share({name}) : random.below(11) / 10.0;
    // The spaces tell two targets on one atom apart.
    problem.add_target({name + std::string(left, ' '), problem.shown.lits()[atom], probability,
                        1.0 + random.below(2)});
  }
}

// The cost is convex, so a mixture of models has the least cost exactly if no model lies downhill.
void expect_least_cost(const Problem& problem, const std::vector<Answer>& models,
                       const Sample& lottery) {
  EXPECT_LE(lottery.answers.size(), problem.targets.size() + 1);
  EXPECT_THAT(lottery.answers, testing::Each(testing::AnyOfArray(models)));
  EXPECT_THAT(lottery.probabilities, testing::Each(testing::Gt(0)));
  EXPECT_NEAR(std::reduce(lottery.probabilities.begin(), lottery.probabilities.end()), 1, 1e-12);
  double cost = 0;
  double worst = 0;
  std::vector<double> slopes(models.size());
  for (const Target& target : problem.targets) {
    const double frequency = lottery.share({trim(target.name)});
    const double error = frequency - target.probability;
    cost += target.weight * error * error / static_cast<double>(problem.cost_terms);
    worst = std::max(worst, std::abs(error));
    for (std::size_t m = 0; m < models.size(); ++m)
      slopes[m] += target.weight * error * (truth(models[m], target.name) - frequency);
  }
  EXPECT_GT(std::ranges::min(slopes), -1e-9);
  EXPECT_NEAR(lottery.result.cost, cost, 1e-12);
  EXPECT_EQ(lottery.result.status, worst <= 1e-9 ? Status::done : Status::infeasible);
}

void expect_minimal_conflict(Problem problem, const SampleResult& result) {
  const std::vector<Target> all = problem.targets;
  for (std::size_t left_out = 0; left_out <= result.conflict.size(); ++left_out) {
    problem.targets.clear();
    for (std::size_t i = 0; i < result.conflict.size(); ++i)
      if (i != left_out)
        problem.targets.push_back(*std::ranges::find(all, result.conflict[i], &Target::name));
    EXPECT_EQ(draw(problem, {.lottery = true}).result.status,
              left_out == result.conflict.size() ? Status::infeasible : Status::done);
  }
}

TEST(Lottery, HasTheLeastCostOnRandomInputs) {
  int infeasible = 0;
  for (std::uint64_t seed = 0; seed < rounds(4000) && !HasFailure(); ++seed) {
    const RandomCnf cnf{seed};
    const RandomProgram program{seed};
    const std::string text = seed % 2 == 0 ? cnf.dimacs() : program.aspif();
    const auto models = seed % 2 == 0 ? cnf.models() : program.answers(program.optimal_models());
    if (models.empty()) continue;
    SCOPED_TRACE(fmt::format("seed {}\n{}", seed, text));
    Problem problem = parse(text);
    Random random{seed};
    const bool feasible = seed % 3 == 0;
    add_random_targets(problem, models, feasible, random);

    const Sample lottery = draw(problem, {.lottery = true});
    expect_least_cost(problem, models, lottery);
    EXPECT_TRUE(!feasible || lottery.result.status == Status::done);
    if (seed % 5 == 0) {
      EXPECT_EQ(draw(problem).result.status, lottery.result.status);
    }
    if (lottery.result.status != Status::infeasible) continue;
    ++infeasible;
    EXPECT_TRUE(lottery.result.nearest && lottery.result.conflict_is_minimal);
    expect_minimal_conflict(problem, lottery.result);
  }
  EXPECT_GT(infeasible, 500);
}

TEST(Lottery, ManyFreeTargetsBesideAFewTiedOnes) {
  const Problem problem = parse(
      "{h(1..1200)}. _pr_(h(I), 8*I) :- I = 1..1200. :- h(600), h(500). :- not h(1), not h(1150), "
      "not h(700).");
  const Sample lottery = draw(problem, {.lottery = true});
  EXPECT_EQ(lottery.result.status, Status::done);
  EXPECT_LE(lottery.answers.size(), 1201);
  EXPECT_EQ(lottery.share({"h(500)", "h(600)"}), 0);
  for (const int i : {1, 500, 600, 999})
    EXPECT_NEAR(lottery.share({fmt::format("h({})", i)}), 0.0008 * i, 1e-9);
}

std::vector<std::string> conflict_of(const SampleResult& result) {
  EXPECT_EQ(result.status, Status::infeasible);
  return result.conflict;
}

TEST(Infeasible, IsProvedUnderEveryStopRule) {
  const Problem problem = parse("{a;b;c}. :- a, b. _pr_(a,7000). _pr_(b,6000). _pr_(c,5000).");
  for (const SampleOptions& options : std::vector<SampleOptions>{{},
                                                                 {.models = 1},
                                                                 {.models = 5000},
                                                                 {.threshold = 1e-3},
                                                                 {.lottery = true},
                                                                 {.policy = "steepest"}}) {
    const Sample sample = draw(problem, options);
    EXPECT_THAT(conflict_of(sample.result), UnorderedElementsAre("a", "b"));
    EXPECT_EQ(sample.result.detail, "P(a) + P(b) <= 1, but the targets sum to 1.3");
    EXPECT_EQ(sample.answers.size(), options.models.value_or(sample.answers.size()));
  }
  EXPECT_NEAR(draw(problem).share({"a"}), 0.55, 0.01);
  EXPECT_EQ(draw(problem, {.threshold = 0.02}).result.status, Status::done);
}

TEST(Infeasible, NamesCoinsAndRepeatedTargets) {
  const Problem rain = parse("0.3::rain. :- rain. dry.");
  EXPECT_EQ(draw(rain).result.detail, "P(rain (input:1)) <= 0, but the target is 0.3");
  const Problem torn = parse("{a}. _pr_(a,2000). _pr_(a,6000).");
  EXPECT_THAT(conflict_of(draw(torn).result), UnorderedElementsAre("a", "a"));
  EXPECT_NEAR(draw(torn).share({"a"}), 0.4, 0.001);
}

// No single constraint shows it: any two of the three may sum to 1.
TEST(Infeasible, FindsWhatOnlySearchShows) {
  const Problem problem = parse(
      "{a;b;c;h(1..300)}. x :- a. x :- b. :- x, c. :- a, b. _pr_((a;b;c),4000). "
      "_pr_(h(1..300),3000).");
  for (const SampleOptions& options :
       std::vector<SampleOptions>{{}, {.models = 3}, {.lottery = true}})
    EXPECT_EQ(draw(problem, options).result.detail,
              "P(a) + P(b) + P(c) <= 1, but the targets sum to 1.2");
}

TEST(Infeasible, DependsOnTheToleranceInForce) {
  const Problem problem = parse("1 {a;b;c} 1. _pr_((a;b;c),3333).");
  const Sample sample = draw(problem);
  EXPECT_EQ(sample.result.status, Status::done);
  EXPECT_NEAR(sample.share({"c"}), 0.3333, 0.001);
  EXPECT_EQ(draw(problem, {.lottery = true}).result.detail,
            "P(a) + P(b) + P(c) >= 1, but the targets sum to 0.9999");
}

TEST(Draws, AreIndependentAndFollowTheResult) {
  const Problem problem = parse("1 {a;b;c} 1. _pr_(a,1000). _pr_(b,6500).");
  for (const bool lottery : {false, true}) {
    const Sample draws = draw(problem, {.lottery = lottery, .draws = 20'000});
    ASSERT_EQ(draws.answers.size(), 20'000);
    EXPECT_NEAR(draws.share({"a"}), 0.1, 0.01);
    EXPECT_NEAR(draws.share({"b"}), 0.65, 0.015);
    int repeats = 0;
    for (std::size_t i = 1; i < draws.answers.size(); ++i)
      repeats += draws.answers[i] == draws.answers[i - 1] ? 1 : 0;
    EXPECT_NEAR(repeats / 20'000.0, 0.1 * 0.1 + 0.65 * 0.65 + 0.25 * 0.25, 0.02);
  }
}

}  // namespace
}  // namespace tiltsat::test
