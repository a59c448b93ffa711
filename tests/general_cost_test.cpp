#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>

#include "cost/term_sum.hpp"
#include "formats/input/term_parser.hpp"
#include "tests/support/harness.hpp"

namespace tiltsat::test {
namespace {

TEST(Gradient, MatchesFiniteDifferencesForEveryOperator) {
  std::vector<std::string> terms{"f(a)+f(b)",        "f(a)-f(b)",     "-f(a)*f(b)",    "f(a)/f(b)",
                                 "f(a)^f(b)",        "2^f(a)",        "(f(a)-f(b))^3", "(f(a)-1)^4",
                                 "f(a)^0.5*f(a)^-1", "abs(f(a)-f(b))"};
  for (const Function& function : functions())
    terms.push_back(std::string{function.name} + (function.name == "acosh" ? "(1+" : "(") +
                    "f(a)*f(b))");
  for (const std::string& text : terms) {
    ExpressionGraph graph;
    const NodeId root =
        parse_term(text, graph, [](std::string_view atom) { return atom[0] - 'a'; });
    TermSum sum{graph, {&root, 1}};
    const std::array point{0.3, 0.7};
    std::array<double, 2> gradient{};
    sum.value(point);
    sum.add_gradient(gradient);
    for (std::size_t i = 0; i < point.size(); ++i) {
      auto above = point;
      auto below = point;
      above.at(i) += 1e-6;
      below.at(i) -= 1e-6;
      EXPECT_NEAR(gradient.at(i), (sum.value(above) - sum.value(below)) / 2e-6, 1e-7) << text;
    }
  }
}

// Both a sample and a lottery, each of which must finish.
template <class Check>
void for_both_results(const std::string& program, Check check) {
  for (const bool lottery : {false, true}) {
    const Sample sample = draw(parse(program), {.lottery = lottery});
    EXPECT_EQ(sample.result.status, Status::done) << sample.result.detail;
    check(sample, lottery ? 1e-6 : 0.001);
  }
}

TEST(GeneralCost, FractionalExponent) {
  for_both_results("{a}. _cost_(\"(0.5-f(a)^0.5)^2\").",
                   [](const Sample& s, double error) { EXPECT_NEAR(s.share({"a"}), 0.25, error); });
}

TEST(GeneralCost, ConditionalProbability) {
  for_both_results(
      "{p;q}. c :- p, q. _pr_(q,2000). _cost_(pow(subtr(div(9,10),div(f(c),f(q))),2)).",
      [](const Sample& s, double error) {
        EXPECT_NEAR(s.share({"q"}), 0.2, error);
        EXPECT_NEAR(s.share({"p", "q"}), 0.18, error);
      });
}

TEST(GeneralCost, LikelihoodWithALeastValueAboveZero) {
  for_both_results("1 {a;b;c} 1. _cost_(\"-5*log(f(a)) - 3*log(f(b)) - 2*log(f(c))\").",
                   [](const Sample& s, double error) {
                     EXPECT_NEAR(s.share({"a"}), 0.5, error);
                     EXPECT_NEAR(s.share({"b"}), 0.3, error);
                     EXPECT_NEAR(s.result.cost, 10.2965, 0.001);
                   });
}

TEST(GeneralCost, AbductionSteersAtomsThatAreNotMeasured) {
  for_both_results(
      "{h1;h2;h3}. e1 :- h1. e2 :- h2, not h3. e3 :- h1, h2. _pat_(h1;h2;h3). "
      "_cost_(\"1-f(e1)*f(e2)*f(e3)\").",
      [](const Sample& s, double /*error*/) {
        EXPECT_THAT(s.answers, testing::Each("e1 e2 e3 h1 h2"));
      });
}

// The steepest literal, c, is the wrong one.
TEST(GeneralCost, IsNotMisledByGreed) {
  for_both_results("{a;b;c}. :- a, c. :- b, c. _cost_(\"-f(a)-f(b)-1.5*f(c)\").",
                   [](const Sample& s, double error) { EXPECT_NEAR(s.result.cost, -2, error); });
}

TEST(GeneralCost, KinksAndManyAtoms) {
  for_both_results("{a}. _cost_(\"abs(f(a)-0.3)\").",
                   [](const Sample& s, double error) { EXPECT_NEAR(s.share({"a"}), 0.3, error); });
  for_both_results(
      "{h(1..200)}. :- h(1), h(2). _cost_(pow(subtr(f(h(I)),div(7,10)),4)) :- I = 1..200.",
      [](const Sample& s, double /*error*/) {
        EXPECT_NEAR(s.share({"h(1)"}), 0.5, 0.002);
        EXPECT_NEAR(s.share({"h(99)"}), 0.7, 0.002);
      });
}

TEST(GeneralCost, StartsWhereItIsDefined) {
  for_both_results("{a}. _cost_(\"-log(f(a)-0.8) - log(1-f(a))\").",
                   [](const Sample& s, double error) { EXPECT_NEAR(s.share({"a"}), 0.9, error); });
}

// At the centre this product is lost in rounding.
TEST(GeneralCost, LongProducts) {
  std::string product = "1";
  for (int i = 1; i <= 60; ++i) product += "*f(e(" + std::to_string(i) + "))";
  for_both_results("{e(1..60)}. _cost_(\"1-" + product + "\").",
                   [](const Sample& s, double /*error*/) { EXPECT_EQ(s.result.cost, 0); });
}

TEST(GeneralCost, EndsWhenItCannotBeMet) {
  EXPECT_EQ(draw(parse("{a}. _cost_(\"1+f(a)\")."), {.threshold = 0.5}).result.status,
            Status::limit);
  EXPECT_EQ(draw(parse("{a}. :- a. _cost_(\"-log(f(a))\").")).result.status, Status::limit);
}

TEST(Evaluations, ReportWithoutSteering) {
  const Sample sample =
      draw(parse("{a;b}. c :- a, b. _pr_(a,2000). _eval_(\"f(c)/f(a)\",\"?\"). #show c/0."));
  EXPECT_THAT(sample.result.evaluations,
              testing::ElementsAre(testing::DoubleNear(sample.share({"c"}) / 0.2, 1e-9)));
  EXPECT_NEAR(sample.share({"c"}), 0.1, 0.03);
}

}  // namespace
}  // namespace tiltsat::test
