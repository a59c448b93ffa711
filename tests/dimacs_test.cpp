#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "problem/errors.hpp"
#include "tests/support/harness.hpp"

namespace tiltsat::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(Dimacs, ReadsTheFormsFoundInTheWild) {
  for (const char* text : {
           "p cnf 2 2\n1 2 0\n-1 0\n",
           "p cnf 2 2\n1 2 0\n-1 0\n%\n0\n",
           "c\r\n\r\n  p  cnf\t2 2\r\n1\t2 0 -1\r\n0",
           "p cnf 2 2\nc ind 1 0\np cnf 2 2\n1 2 0 c a remark\n-1 0\n",
           "p cnf 2 2\nx1 2 0\nx -1 0\n",
       }) {
    const Problem problem = parse(text);
    EXPECT_THAT(enumerate(problem), ElementsAre("2")) << text;
    EXPECT_THAT(problem.warnings, IsEmpty()) << text;
  }
}

TEST(Dimacs, WrongCountsWarnAndDropNothing) {
  const Problem surplus = parse("p cnf 2 1\n1 0\n-1 0\n");
  EXPECT_THAT(surplus.warnings, ElementsAre(HasSubstr("input:1: the header's clause count")));
  EXPECT_THAT(enumerate(surplus), IsEmpty());

  const Problem wider = parse("p cnf 1 2\n-1 0\n2");
  EXPECT_EQ(wider.warnings.size(), 2);
  EXPECT_THAT(enumerate(wider), ElementsAre("2"));
}

TEST(Dimacs, ProjectsOntoTheSamplingSet) {
  const Problem problem = parse("c ind 1 0\np cnf 4 1\n1 2 0\nc p show 4 0\n");
  EXPECT_EQ(enumerate(problem).size(), 12);
  EXPECT_EQ(enumerate(problem, {.project = true}).size(), 4);
}

TEST(Dimacs, ErrorsNameTheLineAndTheCause) {
  EXPECT_EQ(error_of("p cnf 2 1\n\n1 b 0\n"), "input:3: expected a literal, found 'b'");
  EXPECT_THAT(error_of("p cnf 2 1\n0.5 1 0\n"), HasSubstr("input:2: expected a literal"));
  EXPECT_THAT(error_of("p pcnf 2 1\n1.5 1 0\n"), HasSubstr("input:2: '1.5' is not a probability"));
  EXPECT_THAT(error_of("p cnf 2 9\n1 0\n2 "), HasSubstr("input:3: the input ends inside a clause"));
  EXPECT_THAT(error_of("p cnf 2 0\np cnf 3 0\n"), HasSubstr("input:2: this header contradicts"));
  EXPECT_THAT(error_of("p cnf 2000000000 0\n"), HasSubstr("input:1: the number of variables"));
  EXPECT_THAT(error_of("p cnf 2 0\npats 3\n"), HasSubstr("input:2: unknown atom '3'"));
  EXPECT_THAT(error_of("1 2 0\n", {.format = InputFormat::dimacs}), HasSubstr("header"));
}

TEST(Dimacs, RefusesByName) {
  EXPECT_THAT(error_of("p wcnf 2 1 5\n5 1 0\n"), HasSubstr("wcnf"));
  EXPECT_THAT(error_of("p cnf 2 1 1\n1 0\n"), HasSubstr("GenPSAT"));
}

TEST(Dimacs, AFaultyWeightStopsAllButSolve) {
  for (const std::string line : {"w 1 -0.3", "c p weight 1 x 0", "w 1 0.3 7", "w 0 0.5"}) {
    const Problem problem = parse("p cnf 1 0\n" + line);
    EXPECT_THAT(problem.sampling_refusal.value_or(""), HasSubstr("input:2: "));
    EXPECT_THROW(draw(problem), InputError);
    EXPECT_EQ(enumerate(problem).size(), 2);
  }
}

TEST(Dimacs, ProbabilisticClausesAreTargetsOnTheClause) {
  const Problem problem = parse("p pcnf 3 3\n.8 1 -2 0\n2 3 0\n0.25 3 0\n");
  const Sample sample = draw(problem);
  EXPECT_NEAR(sample.share({"2"}) - sample.share({"1", "2"}), 0.2, 0.001);
  EXPECT_NEAR(sample.share({"3"}), 0.25, 0.001);
  EXPECT_EQ(problem.targets[0].name, "1 | -2");
  EXPECT_EQ(enumerate(problem).size(), 6);
}

TEST(Dimacs, AppendixWorksWithAndWithoutPats) {
  for (const std::string pats : {"pats 1 2\n", ""}) {
    const Sample sample =
        draw(parse("p cnf 2 1\n-1 -2 0\n" + pats + "cost (0.2-f(v1))^2\ncost (0.5-f(2))^2\n"));
    EXPECT_NEAR(sample.share({"1"}), 0.2, 0.001);
    EXPECT_NEAR(sample.share({"2"}), 0.5, 0.001);
  }
}

TEST(Dimacs, FeatureNamesAreAtoms) {
  const std::string text = "c 1 GPS\nc 2$ _X1\nc 3 big screen\nc 4 dup\nc 5 dup\np cnf 5 0\n";
  const Sample sample = draw(parse(text, {.targets = {"GPS & -_X1=0.1", "\"big screen\"=1/4"}}));
  EXPECT_NEAR(sample.share({"1"}) - sample.share({"1", "2"}), 0.1, 0.001);
  EXPECT_NEAR(sample.share({"3"}), 0.25, 0.001);
  EXPECT_THAT(error_of(text, {.targets = {"GPZ=0.1"}}), HasSubstr("did you mean 'GPS'?"));
  EXPECT_THAT(error_of(text, {.targets = {"dup=0.1"}}), HasSubstr("several variables"));
}

}  // namespace
}  // namespace tiltsat::test
