// aspif, and source programs through the grounder.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/support/harness.hpp"

namespace tiltsat::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

TEST(Aspif, NamesAreCountedInBytes) {
  EXPECT_THAT(enumerate(parse("asp 1 0 0 incremental\n10 remark\n4 9 p(\"é x\") 0\n0")),
              ElementsAre("p(\"é x\")"));
  EXPECT_THAT(error_of("asp 1 0 0\n4 2 abc 0\n0\n"), StartsWith("input:2: the name is not 2"));
}

TEST(Aspif, AnUnclosedSpecialFactIsJustAName) {
  EXPECT_THAT(enumerate(parse("asp 1 0 0\n4 5 _pr_( 0\n0\n")), ElementsAre("_pr_("));
}

TEST(Aspif, HugeAtomNumbersCostNothing) {
  const Problem problem = parse("asp 1 0 0\n1 1 1 2000000000 0 0\n4 1 a 1 2000000000\n0\n");
  EXPECT_EQ(problem.program.atom_count(), 2);
  EXPECT_THAT(enumerate(problem), ElementsAre("", "a"));
}

TEST(Aspif, WeightBodiesKeepTheirDependencies) {
  EXPECT_THAT(enumerate(parse("asp 1 0 0\n1 0 1 1 1 1 2 1 1 -1 1\n0\n")), IsEmpty());
}

TEST(Aspif, RefusesByName) {
  EXPECT_EQ(error_of("asp 1 0 0\n9 0 0 1\n0\n"), "input:2: theory atoms are not supported");
  EXPECT_THAT(error_of("asp 1 0 0 incremental\n0\n0\n"), HasSubstr("more than one step"));
  EXPECT_THAT(error_of("asp 2 0 0\n0\n"), HasSubstr("version 2.0"));
  EXPECT_THAT(error_of("asp 1 0 0\n1 0 1 1 0 0\n"), HasSubstr("truncated"));
  EXPECT_THAT(error_of("asp 1 0 0\n1 0 1 1 1 1 1 2 -1\n0\n"), StartsWith("input:2: a weight"));
  EXPECT_THAT(error_of("asp 1 0 0\n1 0 1 1 0 0 7\n0\n"), HasSubstr("end of the line"));
}

TEST(Aspif, ProbabilisticRuleIsATargetOnTheImplication) {
  const Sample sample =
      draw(parse("asp 1 0 0\n1 1 1 2 0 0\n1000 .7 1 0 1 1 0 1 2\n4 1 h 1 1\n4 1 b 1 2\n0\n"
                 "pats b\ncost (0.6-f(b))^2\n"));
  EXPECT_NEAR(sample.share({"b"}), 0.6, 0.001);
  EXPECT_NEAR(sample.share({"b"}) - sample.share({"h"}), 0.3, 0.001);
}

TEST(Source, LoopsNeedOutsideSupport) {
  EXPECT_THAT(enumerate(parse("{c}. a :- c. {a} :- a.")), ElementsAre("", "a c"));
  EXPECT_THAT(enumerate(parse("a;b. a:-b. b:-a.")), ElementsAre("a b"));
}

TEST(Source, ShowAffectsPrintingOnly) {
  const Sample sample =
      draw(parse("{a;b}. c :- b. _pr_(a,3000). _pr_(b,1000). #show a/0. #show yes(1) : c."));
  EXPECT_NEAR(sample.share({"a"}), 0.3, 0.001);
  EXPECT_NEAR(sample.share({"yes(1)"}), 0.1, 0.001);
  EXPECT_THAT(sample.answers, testing::Each(testing::AnyOf("", "a", "yes(1)", "a yes(1)")));
  EXPECT_THAT(enumerate(parse("-p(1). p(2). q. #show -p / 1.")), ElementsAre("-p(1)"));
  EXPECT_THAT(enumerate(parse("{a}. #show.")), ElementsAre("", ""));
}

TEST(Source, CommentsAndStringsAreNotCode) {
  EXPECT_THAT(
      enumerate(parse("%* 0.5::x. %* #show. *% *% p(\"0.5::y. % #show.\"). % 0.1::z.\nq(1..2).")),
      ElementsAre("p(\"0.5::y. % #show.\") q(1) q(2)"));
}

TEST(Source, OneCoinPerGroundInstance) {
  const auto coins = [](const char* text) { return parse(text).targets.size(); };
  EXPECT_EQ(coins("0.5::h(1..3)."), 3);
  EXPECT_EQ(coins("0.5::h(a,1;b,2)."), 2);
  EXPECT_EQ(coins("b(1..3). 1/2::h :- b(X)."), 3);
  EXPECT_EQ(coins("b(1..3). 5e-1::h :- b(_), not c(_)."), 3);
  EXPECT_EQ(coins("b(1..3). .5::h :- 2 { b(X) }, b(Y) : b(Y), Y > 1."), 1);
  EXPECT_EQ(coins("b(1..3). 0.5::-h(N) :-\n N = #count { X : b(X) }."), 1);
  EXPECT_EQ(parse("\n0.25::rain.").targets[0].name, "rain (input:2)");
}

TEST(Source, CoinsAreIndependentCauses) {
  const SampleOptions many{.models = 40'000};
  EXPECT_NEAR(draw(parse("0.3::a. 0.3::a."), many).share({"a"}), 0.51, 0.01);
  EXPECT_NEAR(draw(parse("0.5::b. 0.4::a :- b."), many).share({"a"}), 0.2, 0.01);
  EXPECT_NEAR(draw(parse("0.5::a. 0.5::b. {c(1..10)} :- a, b. d :- a, b."), many).share({"d"}),
              0.25, 0.01);
}

TEST(Source, ConstantsReachTheGrounder) {
  EXPECT_THAT(enumerate(parse("#const n=1. p(n).", {.constants = {"n=7"}})), ElementsAre("p(7)"));
}

TEST(Source, ErrorsNameTheLine) {
  EXPECT_THAT(error_of("0.5::a.\n0.8:b :- a."), StartsWith("input:2:"));
  EXPECT_THAT(error_of("a.\n\n0.5::p(X)."), StartsWith("input:3:"));
  EXPECT_THAT(error_of("a.\n1.5::b."), StartsWith("input:2: '1.5' is not a probability"));
  EXPECT_THAT(error_of("{a}.\n_pr_(a,10001)."), StartsWith("input:2: in '_pr_(a,10001)'"));
  EXPECT_THAT(error_of("{a}.\n_pr_(a,1) :- a."), HasSubstr("must be a fact"));
  EXPECT_THAT(error_of("{a}. _cost_(\"(0.3-f(aa))^2\")."),
              HasSubstr("unknown atom 'aa'; did you mean 'a'?"));
  EXPECT_THAT(error_of("a.\nb"), StartsWith("input:2: the last statement has no closing dot"));
}

TEST(Source, RefusesByName) {
  EXPECT_THAT(error_of("0.2::x(1..2); 0.5::y."), HasSubstr("intervals"));
  EXPECT_THAT(error_of("w(1). W::a :- w(W)."), HasSubstr("computed probabilities"));
  EXPECT_THAT(error_of("#script (python)\nx = 1 % 2\n#end."), HasSubstr("--allow-scripts"));
  EXPECT_THAT(error_of("#include <incmode>."), HasSubstr("<incmode>"));
}

}  // namespace
}  // namespace tiltsat::test
