#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "cost/squares.hpp"
#include "formats/input/term_parser.hpp"
#include "formats/input/terms.hpp"
#include "tests/support/harness.hpp"

namespace tiltsat::test {
namespace {

using testing::HasSubstr;

// Atoms are single letters, numbered from `a`.
NodeId parse_over_letters(std::string_view text, ExpressionGraph& graph) {
  return parse_term(text, graph, [](std::string_view atom) { return atom[0] - 'a'; });
}

double value_of(std::string_view text) {
  ExpressionGraph graph;
  return graph.constant_value(parse_over_letters(text, graph)).value();
}

std::optional<std::vector<SquaredError>> squares_of(std::string_view text) {
  ExpressionGraph graph;
  return as_squared_errors(graph, parse_over_letters(text, graph));
}

TEST(Terms, FollowOrdinaryArithmetic) {
  EXPECT_EQ(value_of("2^3^2"), 512);
  EXPECT_EQ(value_of("8/4/2"), 1);
  EXPECT_EQ(value_of("-2^2"), -4);
  EXPECT_EQ(value_of("2^-1 + 1--.5"), 2);
  EXPECT_EQ(value_of("4^0.5 * 010"), 20);
  EXPECT_EQ(value_of("pow(subtr(div(9,3), 1), add(1, mult(1, sqrt(4))))"), 8);
}

TEST(Terms, RejectWhatTheyDoNotKnow) {
  for (const char* text : {"", "1 2", "(1", "pi", "tanh(1)", "add(1,2,4)", "0x10", "f"})
    EXPECT_THROW(value_of(text), TextError) << text;
  EXPECT_THROW(value_of(std::string(1'000'000, '(')), TextError);
}

TEST(Terms, SquaredErrorsAreTargetsInAnyNotation) {
  for (const char* text : {"(0.25-f(b))^2", "(f(b) - 1/4)^2", "pow(subtr(div(25,100),f(b)),2)",
                           "(0.25-f(b))*(0.25-f(b))", "(1-4*f(b))^2/16"}) {
    const auto errors = squares_of(text).value();
    ASSERT_EQ(errors.size(), 1) << text;
    EXPECT_EQ(errors[0].frequency, 1) << text;
    EXPECT_DOUBLE_EQ(errors[0].target, 0.25) << text;
    EXPECT_DOUBLE_EQ(errors[0].weight, 1) << text;
  }
  const auto sum = squares_of("3*((0.1-f(a))^2 + 2*f(b)^2)").value();
  EXPECT_EQ(sum.at(0).weight, 3);
  EXPECT_EQ(sum.at(1).weight, 6);
  EXPECT_EQ(sum.at(1).target, 0);
  for (const char* text : {"(0.2-f(a))^4", "-(0.2-f(a))^2", "(0.4-f(a)/f(b))^2", "f(a)*f(b)"})
    EXPECT_FALSE(squares_of(text)) << text;
}

TEST(Formulas, BindNotThenAndThenOr) {
  const Problem problem =
      parse("p cnf 3 0\n", {.targets = {"1 | not 2 & 3=1", "not(1 & (-2|3))=1"}});
  EXPECT_THAT(draw(problem).answers, testing::Each(testing::AnyOf("3", "1 2")));
}

TEST(Formulas, ErrorsNameTheOption) {
  const auto error = [](const char* target) {
    return error_of("p cnf 2 0\n", {.targets = {target}});
  };
  EXPECT_EQ(error("1"), "--target '1': expected FORMULA=PROBABILITY");
  EXPECT_THAT(error("1=30%"), HasSubstr("not a probability"));
  EXPECT_THAT(error("1 &=0.3"), HasSubstr("an atom is missing"));
  EXPECT_THAT(error("(1=0.3"), HasSubstr("not closed"));
  EXPECT_THAT(error("1 2=0.3"), HasSubstr("expected a connective"));
}

}  // namespace
}  // namespace tiltsat::test
