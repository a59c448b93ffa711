#include "formats/input/term_parser.hpp"

#include <fmt/format.h>

#include <array>
#include <charconv>

#include "formats/input/scanner.hpp"
#include "formats/input/terms.hpp"
#include "problem/names.hpp"

namespace tiltsat {
namespace {

// These let a cost be an ordinary logic-program term, into which a grounder can substitute.
constexpr std::array<std::pair<std::string_view, Op>, 5> kNamedOperators{{
    {"add", Op::add},
    {"subtr", Op::subtract},
    {"mult", Op::multiply},
    {"div", Op::divide},
    {"pow", Op::power},
}};

TextError unknown_function(std::string_view name) {
  Names known;
  for (const auto& named : kNamedOperators) known.add(named.first, kTrue);
  for (const Function& function : functions()) known.add(function.name, kTrue);
  const auto close = known.closest(name);
  return TextError{fmt::format("unknown function {}; {}", in_quotes(name),
                               close ? fmt::format("did you mean {}?", in_quotes(*close))
                                     : "write f(ATOM) for the frequency of an atom")};
}

class TermParser {
 public:
  TermParser(std::string_view text, ExpressionGraph& graph, const FrequencyResolver& resolve)
      : rest_{text}, graph_{graph}, resolve_{resolve} {}

  NodeId parse() {
    const NodeId result = sum(0);
    if (!trim(rest_).empty()) fail("an operator");
    return result;
  }

 private:
  [[noreturn]] void fail(std::string_view expected) const {
    const std::string_view found = trim(rest_);
    throw TextError{fmt::format("expected {}, found {}", expected,
                                found.empty() ? "the end of the term" : in_quotes(found))};
  }

  bool accept(char symbol) { return accept_symbol(rest_, symbol); }

  void expect(char symbol) {
    if (!accept(symbol)) fail(in_quotes({&symbol, 1}));
  }

  NodeId sum(int depth) {
    NodeId left = product(depth);
    for (bool plus = accept('+'); plus || accept('-'); plus = accept('+'))
      left = graph_.binary(plus ? Op::add : Op::subtract, left, product(depth));
    return left;
  }

  NodeId product(int depth) {
    NodeId left = signed_power(depth);
    for (bool times = accept('*'); times || accept('/'); times = accept('*'))
      left = graph_.binary(times ? Op::multiply : Op::divide, left, signed_power(depth));
    return left;
  }

  NodeId signed_power(int depth) {
    if (depth > kDeepestNesting) throw TextError{"the term is nested too deeply"};
    if (accept('+')) return signed_power(depth + 1);
    if (accept('-')) {
      const NodeId operand = signed_power(depth + 1);
      return graph_.binary(Op::multiply, operand, graph_.constant(-1));
    }
    const NodeId base = primary(depth + 1);
    return accept('^') ? graph_.binary(Op::power, base, signed_power(depth + 1)) : base;
  }

  NodeId primary(int depth) {
    if (accept('(')) {
      const NodeId inner = sum(depth);
      expect(')');
      return inner;
    }
    if (!rest_.empty() && (is_digit(rest_[0]) || rest_[0] == '.')) return number();
    std::size_t length = 0;
    while (length < rest_.size() && is_name_char(rest_[length])) ++length;
    if (length == 0) fail("a number, a function or a bracket");
    const std::string_view name = rest_.substr(0, length);
    rest_ = trim(rest_.substr(length));
    return name == "f" ? frequency() : call(name, depth);
  }

  NodeId number() {
    double value = 0;
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
    if (error != std::errc{}) fail("a number");
    rest_.remove_prefix(static_cast<std::size_t>(end - rest_.data()));
    return graph_.constant(value);
  }

  NodeId frequency() {
    const auto end = rest_.starts_with('(') ? bracket_end(rest_, 0) : std::nullopt;
    if (!end) fail("an atom in brackets after 'f'");
    const std::uint32_t which = resolve_(rest_.substr(1, *end - 2));
    rest_.remove_prefix(*end);
    return graph_.frequency(which);
  }

  NodeId call(std::string_view name, int depth) {
    for (const auto& [spelling, op] : kNamedOperators) {
      if (spelling != name) continue;
      expect('(');
      const NodeId left = sum(depth);
      expect(',');
      const NodeId right = sum(depth);
      expect(')');
      return graph_.binary(op, left, right);
    }
    for (std::uint32_t function = 0; function < functions().size(); ++function) {
      if (functions()[function].name != name) continue;
      expect('(');
      const NodeId argument = sum(depth);
      expect(')');
      return graph_.call(function, argument);
    }
    throw unknown_function(name);
  }

  std::string_view rest_;
  ExpressionGraph& graph_;
  const FrequencyResolver& resolve_;
};

}  // namespace

NodeId parse_term(std::string_view text, ExpressionGraph& graph, const FrequencyResolver& resolve) {
  return TermParser{text, graph, resolve}.parse();
}

}  // namespace tiltsat
