#include "formats/input/problog/parser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "formats/input/scanner.hpp"
#include "formats/input/terms.hpp"
#include "problem/errors.hpp"

namespace tiltsat::problog {
namespace {

constexpr int kLoosest = 1200;
constexpr int kArgument = 999;

struct Infix {
  std::string_view name;
  int priority;
  bool nests_right = false;
};

// Some are here only so that a later message can name them.
constexpr auto kInfixes = std::to_array<Infix>(
    {{",", 1000, true},  {"::", 950},   {":-", 1200}, {";", 1100, true}, {"<-", 1200},
     {"->", 1050, true}, {"=", 700},    {"\\=", 700}, {"==", 700},       {"\\==", 700},
     {"is", 700},        {"<", 700},    {">", 700},   {"=<", 700},       {">=", 700},
     {"=:=", 700},       {"=\\=", 700}, {"@<", 700},  {"@>", 700},       {"@=<", 700},
     {"@>=", 700},       {"=..", 700},  {"+", 500},   {"-", 500},        {"*", 400},
     {"/", 400},         {"//", 400},   {"mod", 400}, {"rem", 400},      {"**", 200, true},
     {"^", 200, true}});

int prefix_priority(std::string_view name) {
  if (name == ":-") return kLoosest;
  if (name == "\\+" || name == "not") return 900;
  return name == "-" || name == "+" ? 200 : 0;
}

bool is_symbol(char c) { return std::string_view{"+-*/\\^<>=~:?@#&"}.contains(c); }
// The bytes of non-ASCII letters count as lower case.
bool starts_name(char c) { return is_lower(c) || static_cast<unsigned char>(c) >= 0x80; }
bool is_word(char c) { return starts_name(c) || is_upper(c) || is_digit(c) || c == '_'; }

}  // namespace

void Parser::fail(std::string_view message) const {
  const std::size_t column = start_ - text_.substr(0, start_).rfind('\n');
  throw InputError{fmt::format("{}:{}: {}", source_.place(start_), column, message)};
}

void Parser::fail_expecting(std::string_view expected) const {
  fail(fmt::format("expected {}, found {}", expected,
                   token_ == Token::end ? "the end of the input" : in_quotes(spelling_)));
}

void Parser::skip_layout() {
  for (start_ = at_; at_ < text_.size(); start_ = at_) {
    if (is_space(text_[at_])) {
      ++at_;
    } else if (text_[at_] == '%') {
      at_ = std::min(text_.find('\n', at_), text_.size());
    } else if (text_.substr(at_).starts_with("/*")) {
      at_ = text_.find("*/", at_ + 2);
      if (at_ == std::string_view::npos) fail("this block comment is not closed");
      at_ += 2;
    } else {
      return;
    }
  }
}

void Parser::advance() {
  skip_layout();
  const auto take_while = [&](auto fits) {
    while (at_ < text_.size() && fits(text_[at_])) ++at_;
  };
  const std::string_view rest = text_.substr(at_);
  token_ = Token::name;
  if (rest.empty()) {
    token_ = Token::end;
  } else if (is_digit(rest[0]) || (rest[0] == '.' && rest.size() > 1 && is_digit(rest[1]))) {
    scan_number();
  } else if (is_word(rest[0])) {
    if (!starts_name(rest[0])) token_ = Token::variable;
    take_while(is_word);
  } else if (rest[0] == '\'' || rest[0] == '"') {
    scan_quoted();
  } else if (is_symbol(rest[0])) {
    // Operators may touch, as in `a:-\+b` and `X=-1`, so the longest known one is a token.
    std::size_t length = rest.starts_with("\\+") ? 2 : 1;
    for (const Infix& infix : kInfixes)
      if (rest.starts_with(infix.name)) length = std::max(length, infix.name.size());
    at_ += length;
  } else {
    ++at_;
    if (rest[0] != '!') token_ = rest[0] == '.' ? Token::dot : Token::punctuation;
  }
  spelling_ = text_.substr(start_, at_ - start_);
}

// The quotes stay part of the name, as they do in ProbLog.
void Parser::scan_quoted() {
  const char quote = text_[at_++];
  for (; at_ < text_.size() && text_[at_] != '\n'; ++at_) {
    const bool doubled = at_ + 1 < text_.size() && text_[at_ + 1] == quote;
    if (text_[at_] == '\\' || (text_[at_] == quote && doubled)) {
      ++at_;
    } else if (text_[at_] == quote) {
      ++at_;
      return;
    }
  }
  fail("this quote is not closed");
}

void Parser::scan_number() {
  token_ = Token::number;
  const auto digit_at = [&](std::size_t i) { return i < text_.size() && is_digit(text_[i]); };
  for (; at_ < text_.size(); ++at_) {
    const char c = text_[at_];
    const bool in_exponent = (c == '-' || c == '+') && (text_[at_ - 1] | 0x20) == 'e' &&
                             !text_.substr(start_).starts_with("0x");
    if (!is_word(c) && !((c == '.' || in_exponent) && digit_at(at_ + 1))) break;
  }
}

bool Parser::accept(std::string_view punctuation) {
  if (token_ != Token::punctuation || spelling_ != punctuation) return false;
  advance();
  return true;
}

void Parser::expect(std::string_view punctuation) {
  if (!accept(punctuation)) fail_expecting(in_quotes(punctuation));
}

std::optional<TermId> Parser::statement() {
  if (token_ == Token::end) return std::nullopt;
  line_ +=
      static_cast<std::size_t>(std::ranges::count(text_.substr(counted_, start_ - counted_), '\n'));
  counted_ = start_;
  variables_.clear();
  try {
    const TermId term = expression(kLoosest, 0);
    if (token_ != Token::dot) fail_expecting("an operator or the closing dot");
    advance();
    return term;
  } catch (const TextError& error) {
    fail(error.what());
  }
}

TermId Parser::expression(int loosest, std::uint32_t depth) {
  if (depth > kDeepestTerm) fail("a term is nested too deeply");
  TermId left = primary(depth + 1);
  for (;;) {
    const auto* const infix = std::ranges::find(kInfixes, spelling_, &Infix::name);
    if (infix == kInfixes.end() || infix->priority > loosest) return left;
    advance();
    const TermId right = expression(infix->priority - (infix->nests_right ? 0 : 1), depth + 1);
    left = terms_.compound(infix->name == "<-" ? ":-" : infix->name, {left, right});
  }
}

TermId Parser::primary(std::uint32_t depth) {
  if (token_ == Token::name) return named(depth);
  if (token_ == Token::number) return number();
  if (token_ == Token::variable) return variable();
  if (accept("[")) return list(depth);
  if (!accept("(")) fail_expecting("a term");
  const TermId inner = expression(kLoosest, depth);
  expect(")");
  return inner;
}

TermId Parser::named(std::uint32_t depth) {
  const std::string_view name = spelling_ == "not" ? "\\+" : spelling_;
  const int priority = prefix_priority(name);
  const std::size_t end = at_;
  if (priority == 0 && is_symbol(name[0]) && name != "?") fail_expecting("a term");
  check_quotes(name);
  advance();
  if (priority > 0) {
    const TermId operand = expression(priority, depth);
    const Kind kind = name == "-" ? terms_.kind(operand) : Kind::compound;
    if (kind == Kind::integer) return terms_.integer(-terms_.value(operand));
    if (kind == Kind::real) return terms_.real(-terms_.real_value(operand));
    return terms_.compound(name, {operand});
  }
  if (start_ != end || !accept("(")) return terms_.compound(name);
  const std::vector<TermId> found = arguments(depth);
  expect(")");
  return terms_.compound(name, found);
}

// Prolog takes 'a' for a, while ProbLog does so in some places only.
void Parser::check_quotes(std::string_view name) {
  const bool quoted = name.front() == '\'';
  const std::string_view bare = quoted ? name.substr(1, name.size() - 2) : name;
  if (was_quoted_.try_emplace(bare, quoted).first->second != quoted)
    fail(in_quotes(bare) + " is written both with and without quotes; choose one");
}

TermId Parser::number() {
  const char* const last = spelling_.data() + spelling_.size();
  const bool hexadecimal = spelling_.starts_with("0x");
  std::int64_t whole = 0;
  const auto [end, error] =
      std::from_chars(spelling_.data() + (hexadecimal ? 2 : 0), last, whole, hexadecimal ? 16 : 10);
  if (end == last && error != std::errc{}) fail("this integer does not fit in 64 bits");
  const std::optional<double> real = parse_number<double>(spelling_);
  if (end != last && !real) fail_expecting("a number");
  advance();
  return end == last ? terms_.integer(whole) : terms_.real(*real);
}

TermId Parser::variable() {
  const auto known = spelling_ == "_" ? variables_.end() : std::ranges::find(variables_, spelling_);
  const auto number = static_cast<std::uint32_t>(known - variables_.begin());
  if (number == kDeepestTerm) fail("a clause has too many variables");
  if (known == variables_.end()) variables_.push_back(spelling_);
  advance();
  return terms_.variable(number);
}

TermId Parser::list(std::uint32_t depth) {
  TermId result = terms_.compound("[]");
  if (accept("]")) return result;
  const std::vector<TermId> items = arguments(depth);
  if (accept("|")) result = expression(kArgument, depth);
  expect("]");
  for (auto item = items.rbegin(); item != items.rend(); ++item)
    result = terms_.compound(".", {*item, result});
  return result;
}

std::vector<TermId> Parser::arguments(std::uint32_t depth) {
  std::vector<TermId> found{expression(kArgument, depth)};
  while (accept(",")) found.push_back(expression(kArgument, depth));
  return found;
}

}  // namespace tiltsat::problog
