#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>

#include "problem/errors.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/random_cnf.hpp"
#include "tests/support/random_program.hpp"

namespace tiltsat::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr double kClose = 1e-9;
constexpr InferOptions kEstimate{.method = Method::estimate};

void expect_uniform(const Problem& problem, const std::vector<Answer>& models) {
  const InferResult result = infer(problem);
  ASSERT_EQ(result.status, models.empty() ? Status::unsatisfiable : Status::done);
  const Sample all{{}, models};
  for (const QueryResult& query : result.queries)
    ASSERT_NEAR(query.probability, all.share({query.query}), kClose) << query.query;
  for (const Answer& answer : draw(problem, {.models = 40, .policy = "maxent"}).answers)
    ASSERT_TRUE(std::ranges::binary_search(models, answer));
}

TEST(Counting, AgreesWithBruteForce) {
  for (std::uint64_t seed = 0; seed < rounds(3000); ++seed) {
    const RandomCnf cnf{seed};
    RandomProgram program{seed};
    program.projection.clear();
    SCOPED_TRACE(fmt::format("seed {}\n{}\n{}", seed, cnf.dimacs(), program.aspif()));
    ASSERT_NO_FATAL_FAILURE(expect_uniform(parse(cnf.dimacs()), cnf.models()));
    ASSERT_NO_FATAL_FAILURE(
        expect_uniform(parse(program.aspif()), program.answers(program.optimal_models())));
  }
}

TEST(Counting, AgreesWithEnumerationWhereTheCacheMatters) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const Problem problem = parse(random_3sat(36, 130, seed));
    ASSERT_NO_FATAL_FAILURE(expect_uniform(problem, enumerate(problem)));
  }
  const Problem grid = parse(
      "n(1..3,1..3). {e((X,Y),(X+D,Y+1-D))} :- n(X,Y), n(X+D,Y+1-D), D=0..1. r((1,1)). "
      "r(B) :- r(A), e(A,B). r(A) :- r(B), e(A,B). :- not r((3,3)). :- 10 {e(A,B)}.");
  expect_uniform(grid, enumerate(grid));
}

TEST(Inference, SmallCasesThatOtherToolsGetWrong) {
  for (const auto& [text, expected] : std::vector<std::pair<std::string, double>>{
           {"{h(1..2)}. _pr_(h(1..2),5000). win :- h(1), h(2). query(win).", 0.25},
           {"{a}. {b} :- a. query(a).", 2.0 / 3},
           {"0.5::a. 0.5::b. {c(1..10)} :- a, b. d :- a, b. query(d).", 0.25},
           {"0.3::a. 0.3::a. query(a).", 0.51},
           {"0.5::a. 0.5::b. w :- a, b. evidence(a,true). query(w). #show w/0.", 0.5},
           {"1 {a;b;c} 1. _pr_((a;b;c),3333). query(a).", 1.0 / 3},
           {"{a}. _pr_(a,3000). #show a/0.", 0.3},
           {"0.6::cold. 0.5::wet. 0.7::ice :- cold, wet. 0.1::ice :- cold, not wet. "
            "evidence(cold,true). query(ice).",
            0.4},
           {"0.2::x; 0.5::y. query(\"x | y\").", 0.7},
           {"0.1::a; 0.2::b; 0.7::c. none :- not a, not b, not c. query(none).", 0},
           {"p(1..2). 0.5::s(1). query(s(2)).", 0}}) {
    const Problem problem = parse(text);
    EXPECT_NEAR(probability(problem), expected, kClose) << text;
    EXPECT_NEAR(infer(problem, kEstimate).queries.at(0).probability, expected, 0.001) << text;
  }
}

TEST(Inference, FiveModelsAreEquallyLikelyInASample) {
  for (const char* text : {"{p;q;r}. :- q, not p. :- r, not p.", "p cnf 3 2\n1 -2 0\n1 -3 0\n"}) {
    const Problem problem = parse(text);
    const Sample sample = draw(problem, {.models = 100'000});
    EXPECT_TRUE(sample.result.is_exact);
    for (const Answer& model : enumerate(problem))
      EXPECT_NEAR(std::ranges::count(sample.answers, model), 20'000, 600);
  }
}

TEST(Inference, WeightsAreNotTargets) {
  const Problem weighted =
      parse("p cnf 2 1\nw 1 0.6\nc p weight 2 3/5 0\n1 2 0\n", {.queries = {"1"}});
  EXPECT_NEAR(probability(weighted), 5.0 / 7, kClose);
  EXPECT_NEAR(draw(weighted, {.models = 50'000}).share({"1"}), 5.0 / 7, 0.01);
  EXPECT_NEAR(draw(weighted, {.models = 50'000, .policy = "tilted"}).share({"1"}), 5.0 / 7, 0.04);
  EXPECT_NEAR(probability(parse("p cnf 2 1\n1 2 0\n",
                                {.targets = {"1=0.6", "2=0.6"}, .queries = {"1 & 2"}})),
              0.2, kClose);
}

TEST(Inference, InfeasibleTargetsAreNamed) {
  const InferResult rain = infer(parse("0.3::rain. :- rain. dry. query(dry)."));
  EXPECT_EQ(rain.status, Status::infeasible);
  EXPECT_THAT(rain.conflict, ElementsAre(HasSubstr("rain")));
  EXPECT_FALSE(rain.queries.at(0).exact);

  const InferResult twice = infer(parse("{a}. _pr_(a,2000). _pr_(a,6000)."));
  EXPECT_EQ(twice.status, Status::infeasible);
  EXPECT_NEAR(twice.queries.at(0).probability, 0.4, 1e-6);

  const Problem linear =
      parse("{a;b;c}. :- a, b. _pr_(a,6000). _pr_(c,1000).", {.costs = {"(f(b)/f(a)-1)^2"}});
  for (const InferOptions& options : {InferOptions{}, kEstimate}) {
    const InferResult result = infer(linear, options);
    EXPECT_EQ(result.status, Status::infeasible);
    EXPECT_THAT(result.conflict, ElementsAre("a", "(f(b)/f(a)-1)^2"));
  }
  EXPECT_EQ(infer(parse("{q}. c :- q.", {.costs = {"(0.4-f(c)/f(q))^2"}})).status,
            Status::infeasible);
}

TEST(Inference, ANonlinearCostIsNotExact) {
  const Problem problem = parse("{a}. _cost_(\"(0.5-f(a)^0.5)^2\").");
  const InferResult result = infer(problem);
  EXPECT_NEAR(result.queries.at(0).probability, 0.25, 1e-5);
  EXPECT_FALSE(result.queries.at(0).exact);
  EXPECT_THAT(result.notes, ElementsAre(HasSubstr("may not be unique")));
  EXPECT_THROW(infer(problem, {.bounds = true}), UsageError);
}

TEST(Inference, BoundsKeepTheCoinsIndependent) {
  const InferResult result =
      infer(parse("0.4::go. left :- go, not right. right :- go, not left. query(left)."),
            {.bounds = true});
  EXPECT_NEAR(result.queries.at(0).probability, 0.2, kClose);
  EXPECT_NEAR(result.queries.at(0).bounds->first, 0, kClose);
  EXPECT_NEAR(result.queries.at(0).bounds->second, 0.4, kClose);
}

TEST(Inference, SaysWhenAnOutcomeHasNoModel) {
  const Problem problem = parse("0.3::a. 0.4::b. :- a, b. query(a).");
  EXPECT_EQ(infer(problem).coins_are_independent, false);
  EXPECT_EQ(infer(problem, kEstimate).coins_are_independent, false);
  EXPECT_EQ(draw(problem).result.coins_are_independent, false);
  EXPECT_NEAR(probability(problem), 0.3, kClose);
}

// Either of two faults, each of one in 1e10, explains both alarms of a pair.
TEST(Inference, RareEvidence) {
  const Problem problem = parse(
      "1e-10::fault(1..2). 3e-10::glitch(1..2). alarm(I) :- fault(I). alarm(I) :- glitch(I). "
      "evidence(alarm(1..2)). query(fault(1)).");
  EXPECT_NEAR(probability(problem), 0.25, kClose);
  const InferResult estimate = infer(problem, kEstimate);
  EXPECT_EQ(estimate.status, Status::done);
  EXPECT_NEAR(estimate.queries.at(0).probability, 0.25, 0.001);
  EXPECT_NEAR(draw(problem, {.models = 20'000}).share({"fault(1)", "alarm(1)", "alarm(2)"}), 0.25,
              0.015);
}

TEST(Inference, EvidenceThatTheTargetsRuleOutIsImpossible) {
  const LoadOptions options{.targets = {"1=0.3", "2=0.3"}, .evidence = {"2 & -1"}};
  EXPECT_EQ(infer(parse("p cnf 2 1\n-1 2 0\n", options)).status, Status::unsatisfiable);
}

TEST(Inference, AHopelessEstimateSaysSo) {
  const InferResult result = infer(parse(random_3sat(400, 1400, 1)), kEstimate);
  EXPECT_EQ(result.status, Status::unreliable);
}

TEST(Inference, ThreadsAreReproducible) {
  const Problem problem = parse(random_3sat(20, 40, 2), {.targets = {"1=0.4"}, .queries = {"2"}});
  const InferOptions options{.method = Method::estimate, .tolerance = 0.005, .threads = 3};
  const double first = infer(problem, options).queries.at(0).probability;
  EXPECT_EQ(infer(problem, options).queries.at(0).probability, first);
  EXPECT_NEAR(first, probability(problem), 0.005);
}

TEST(ExactSampling, MeetsTheStopRuleAndTheJointProbabilities) {
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    const Problem problem = parse(random_3sat(16, 24, seed),
                                  {.targets = {"1=0.3", "2=0.6", "3=0.45"}, .queries = {"4 & 5"}});
    const Sample sample =
        draw(problem, {.seed = seed, .threads = 1 + static_cast<std::uint32_t>(seed % 2)});
    EXPECT_TRUE(sample.result.is_exact);
    EXPECT_NEAR(sample.share({"1"}), 0.3, 0.001);
    EXPECT_NEAR(sample.share({"4", "5"}), probability(problem), 0.03);
  }
}

TEST(ExactSampling, ASingleModelFollowsTheDistribution) {
  for (const char* text : {"0.2::x; 0.5::y. 0.5::z. w :- y, z. query(w).",
                           "{x;y;z}. :- x, y. _pr_(y,5000). w :- y, z. query(w)."}) {
    const Problem problem = parse(text);
    Sample draws;
    for (std::uint64_t seed = 0; seed < 2000; ++seed)
      draws.answers.push_back(draw(problem, {.models = 1, .seed = seed}).answers.at(0));
    EXPECT_NEAR(draws.share({"w"}), 0.25, 0.035);
  }
}

// Two hundred smokers are too many to count.
TEST(Sampling, EvidenceOnALargeProgramIsResampled) {
  const Problem problem = parse(
      "p(0..199). 0.1::s(X) :- p(X). 0.3::s(Y) :- s(X), p(X), D=(1;7;31), Y=(X*3+D)\\200. "
      "0.01::rare. 0.9::sign :- rare, s(0). 0.01::sign. ok :- 2 {s(X)}. evidence(sign). "
      "evidence(ok). query(rare).");
  const Sample sample = draw(problem, {.models = 5000});
  EXPECT_EQ(sample.result.status, Status::done);
  EXPECT_FALSE(sample.result.is_exact);
  EXPECT_EQ(sample.share({"sign"}), 1);
  EXPECT_NEAR(
      sample.share({"rare"}),
      infer(problem, {.method = Method::estimate, .tolerance = 0.01}).queries.at(0).probability,
      0.035);
}

}  // namespace
}  // namespace tiltsat::test
