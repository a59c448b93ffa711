#include "formats/input/problog/arithmetic.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numbers>
#include <optional>
#include <string>

#include "cost/expression.hpp"
#include "formats/input/scanner.hpp"
#include "formats/input/terms.hpp"

namespace tiltsat::problog {
namespace {

// Wide enough for the exact result of one operation on two integers.
using Wide = __int128;

struct Number {
  double real;
  std::optional<std::int64_t> whole = {};
};

Number from_whole(Wide value) {
  if (value > INT64_MAX || value < -INT64_MAX)
    throw TextError{"an integer does not fit in 64 bits"};
  return {static_cast<double>(value), static_cast<std::int64_t>(value)};
}

Number rounded(double value) {
  return from_whole(std::abs(value) < 1e30 ? Wide(value) : Wide{1} << 64);
}

std::partial_ordering compare(const Number& a, const Number& b) {
  return a.whole && b.whole ? *a.whole <=> *b.whole : a.real <=> b.real;
}

std::optional<Number> apply_unary(std::string_view name, const Number& x) {
  if (name == "+") return x;
  if (name == "float") return Number{x.real};
  if (name == "-" || (name == "abs" && x.real < 0))
    return x.whole ? from_whole(-Wide{*x.whole}) : Number{-x.real};
  if (name == "abs") return x;
  if (name == "floor") return x.whole ? x : rounded(std::floor(x.real));
  if (name == "ceiling") return x.whole ? x : rounded(std::ceil(x.real));
  if (name == "truncate" || name == "integer") return x.whole ? x : rounded(std::trunc(x.real));
  if (name == "round") return x.whole ? x : rounded(std::nearbyint(x.real));
  for (const Function& function : functions())
    if (function.name == name && name != "inv") return Number{function.value(x.real)};
  return std::nullopt;
}

std::optional<Number> apply_whole(std::string_view name, Wide a, Wide b) {
  if (name == "+") return from_whole(a + b);
  if (name == "-") return from_whole(a - b);
  if (name == "*") return from_whole(a * b);
  if ((name == "**" || name == "^") && b >= 0) {
    Number power = from_whole(1);
    // Past 64 factors only the sign can change without an overflow.
    for (Wide left = b > 64 ? 64 + b % 2 : b; left > 0; --left)
      power = from_whole(*power.whole * a);
    return power;
  }
  if (name != "//" && name != "mod" && name != "rem") return std::nullopt;
  if (b == 0) return Number{NAN};
  // ProbLog rounds the quotient down, for `rem` too.
  const Wide remainder = (a % b + b) % b;
  return from_whole(name == "//" ? (a - remainder) / b : remainder);
}

std::optional<Number> apply_binary(std::string_view name, const Number& a, const Number& b) {
  if (name == "min") return std::is_lt(compare(b, a)) ? b : a;
  if (name == "max") return std::is_gt(compare(b, a)) ? b : a;
  if (a.whole && b.whole)
    if (const auto result = apply_whole(name, *a.whole, *b.whole)) return result;
  if (name == "+") return Number{a.real + b.real};
  if (name == "-") return Number{a.real - b.real};
  if (name == "*") return Number{a.real * b.real};
  if (name == "/") return Number{a.real / b.real};
  if (name == "**" || name == "^") return Number{std::pow(a.real, b.real)};
  return std::nullopt;
}

class Evaluator {
 public:
  explicit Evaluator(const TermStore& terms) : terms_{terms} {}

  Number operator()(TermId term) {
    // Shared subterms can make a small term take for ever.
    constexpr int kMostOperations = 1'000'000;
    if (++operations_ > kMostOperations) throw TextError{"an arithmetic term is too large"};
    if (terms_.kind(term) == Kind::integer) return from_whole(terms_.value(term));
    if (terms_.kind(term) == Kind::real) return {terms_.real_value(term)};
    if (terms_.kind(term) == Kind::variable) throw TextError{"arithmetic on an unbound variable"};

    const std::string_view name = terms_.name(term);
    const auto operand = [&](std::size_t i) { return (*this)(terms_.argument(term, i)); };
    std::optional<Number> result;
    if (terms_.is(term, "pi", 0)) result = {std::numbers::pi};
    if (terms_.is(term, "e", 0)) result = {std::numbers::e};
    if (terms_.arity(term) == 1) result = apply_unary(name, operand(0));
    if (terms_.arity(term) == 2) result = apply_binary(name, operand(0), operand(1));
    if (!result) throw TextError{in_quotes(terms_.text(term)) + " is not supported arithmetic"};
    if (!std::isfinite(result->real))
      throw TextError{in_quotes(terms_.text(term)) + " has no value"};
    return *result;
  }

 private:
  const TermStore& terms_;
  int operations_ = 0;
};

}  // namespace

TermId evaluate(TermStore& terms, TermId term) {
  const Number number = Evaluator{terms}(term);
  if (number.whole) return terms.integer(*number.whole);
  return terms.real(
      parse_number<double>(fmt::format("{:.15g}", number.real)).value_or(number.real));
}

double evaluate_real(TermStore& terms, TermId term) { return Evaluator{terms}(term).real; }

std::int64_t evaluate_integer(TermStore& terms, TermId term) {
  const Number number = Evaluator{terms}(term);
  if (!number.whole) throw TextError{in_quotes(terms.text(term)) + " is not an integer"};
  return *number.whole;
}

std::partial_ordering compare_values(TermStore& terms, TermId left, TermId right) {
  return compare(Evaluator{terms}(left), Evaluator{terms}(right));
}

}  // namespace tiltsat::problog
