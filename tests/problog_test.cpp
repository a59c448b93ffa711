#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/support/harness.hpp"

namespace tiltsat::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const LoadOptions kProblog{.format = InputFormat::problog};

TEST(Problog, Probabilities) {
  for (
      const auto& [text, expected] : std::vector<std::pair<std::string, double>>{
          {R"(0.35::x. 0.8::y. g :- ((\+ y, y), x). query(g).)", 0},
          {R"(0.3::fault. 0.9::beep :- fault. 0.2::beep :- \+ fault. evidence(beep,true). query(fault).)",
           27.0 / 41},
          {R"(n(1). n(2). 0.5::m(X) :- n(X). k :- \+ m(X), n(X). query(k).)", 0.25},
          {R"(d(1). 0.5::m(1). 0.5::m(2). p(X) :- \+ m(X), d(X). q :- p(1), p(_). query(q).)",
           0.25},
          {"0.5::a. 0.5::b. 0.5::c. q :- a, b ; c. query(q).", 0.625},
          {"w(1,4). P::f(X) <- w(X,W), P is 1/W. query(f(_)).", 0.25},
          {"0.5::h(C). two :- h(a), h('b c'). /* x. */ query(two).", 0.25},
          {"e(1,2). e(1,3). 0.5::r(X) :- e(X,_). query(r(1)).", 0.75},
          {R"(0.8::a. 0.5::\+a. query(\+a).)", 0.6},
          {R"(0.5::t(N). s(0). s(N) :- N > 0, M is N-1, s(M), t(N). query(s(4)).)", 0.0625},
          {R"(stop(3). 0.5::on(X). c(3). c(X) :- \+ stop(X), on(X), Y is X+1, c(Y). query(c(1)).)",
           0.25},
          {"0.5::d(X) :- between(1,3,X). any :- d(_). query(any).", 0.875},
          {":- use_module(library(lists)). 0.5::c(_). q :- member(X,[a,b]), c(X). query(q).", 0.75},
          {R"(0.5::a. f :- fail. g :- \+ f. evidence(a) :- \+ g. query(a).)", 0.5},
          {":- unknown(fail). q :- nothing. query(q).", 0},
          {"q :- X is 0.1+0.2, X =:= 0.3, -4 is -7 // 2, -4 is -2**2, 2.0 is 4/2. query(q).", 1}})
    EXPECT_NEAR(probability(parse(text, kProblog)), expected, 1e-12) << text;
}

TEST(Problog, OptionsSeedTheGrounding) {
  const LoadOptions options{
      .format = InputFormat::problog, .evidence = {"h(1) | h(2)"}, .queries = {"h(1) & not h(7)"}};
  EXPECT_NEAR(probability(parse("0.5::h(X).", options)), 1.0 / 3, 1e-12);
}

TEST(Problog, AnEquationIsNoEvidence) {
  const LoadOptions options{.format = InputFormat::problog, .evidence = {"a=true"}};
  EXPECT_THAT(error_of("0.5::a. query(a).", options), HasSubstr("write 'a' or 'not a'"));
}

TEST(Problog, WithoutQueriesAllAtomsAreShown) {
  EXPECT_THAT(enumerate(parse("n(1). 0.5::a(X) :- n(X).", kProblog)),
              ElementsAre("a(1) n(1)", "n(1)"));
}

TEST(Problog, RefusesByName) {
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"0.7::a; 0.6::b. query(a).", "exceeds 1"},
           {"0.5::z. 0.9::t :- z. do(t). query(t).", "do/1 has no effect here"},
           {"0.5::a.\n0.8:b :- a.", "input:2:4: "},
           {"a.\nq :- findall(X, a, L). query(q).", "input:2: 'findall/3' is not supported"},
           {":- unknown(fail). q :- !. query(q).", "'!/0' is not supported"},
           {"rain. q :- rian. query(q).", "did you mean 'rain/0'"},
           {"0.5::h(X). query(h(_)).", "unbound variable"},
           {"t(_)::a. query(a).", "learnable"},
           {"0.5::a. :- a.", "starts no constraint"},
           {"0.5::a. 0.5::b. evidence(a) :- b. query(a).", "depend on chance"},
           {"p('a'). query(p(a)).", "with and without quotes"},
           {"n(z). n(s(X)) :- n(X). query(n(_)).", "nested too deeply"},
           {"q :- X = f(X), p(X). p(_). query(q).", "nested too deeply"},
           {"query(X).", "input:1"},
           {"q :- X is 1/0. query(q).", "has no value"}})
    EXPECT_THAT(error_of(text, kProblog), HasSubstr(message)) << text;
}

TEST(Source, FaultsAroundProbabilitiesHaveTheirPlace) {
  EXPECT_THAT(error_of("0.7::a; 0.6::b."), HasSubstr("exceeds 1"));
  EXPECT_THAT(error_of("0.5::a. 0.8:b :- a."), HasSubstr("input:1:10"));
  EXPECT_THAT(error_of("0.5::rain.\nevidence(rian)."),
              HasSubstr("input:2: in 'evidence(rian)': unknown atom"));
}

}  // namespace
}  // namespace tiltsat::test
