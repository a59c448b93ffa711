#include "formats/input/statements.hpp"

#include <algorithm>

#include "formats/input/scanner.hpp"
#include "formats/input/terms.hpp"
#include "problem/errors.hpp"

namespace tiltsat {
namespace {

bool starts_at(std::string_view text, std::size_t at, std::string_view prefix) {
  return text.substr(at).starts_with(prefix);
}

std::size_t line_end(std::string_view text, std::size_t at) {
  return std::min(text.find('\n', at), text.size());
}

std::size_t script_end(std::string_view text, std::size_t at) {
  return std::min(text.find('.', text.find("#end", at)), text.size() - 1) + 1;
}

// Block comments nest, and a line comment inside one hides its delimiters.
std::size_t block_comment_end(const Source& source, std::size_t start) {
  const std::string_view text = source.text;
  std::size_t depth = 0;
  for (std::size_t at = start; at < text.size();) {
    if (starts_at(text, at, "%*")) {
      ++depth;
      at += 2;
    } else if (starts_at(text, at, "*%")) {
      at += 2;
      if (--depth == 0) return at;
    } else {
      at = text[at] == '%' ? line_end(text, at) : at + 1;
    }
  }
  throw InputError{source.place(start) + ": this block comment is not closed"};
}

std::size_t statement_end(std::string_view text, std::size_t at) {
  if (starts_at(text, at, "#script")) return script_end(text, at);
  if (text[at] == '[') return bracket_end(text, at).value_or(text.size());
  for (at += probability_prefix(text.substr(at)); at < text.size();) {
    if (text[at] == '"') {
      at = string_end(text, at);
    } else if (text[at] == ';') {
      at += 1 + probability_prefix(text.substr(at + 1));
    } else if (text[at] != '.') {
      ++at;
    } else if (starts_at(text, at, "..")) {
      at += 2;
    } else {
      return at + 1;
    }
  }
  return text.size();
}

// Far deeper terms overflow the grounder's stack.
void check_nesting(std::string_view text, const Source& source) {
  constexpr int kDeepestSourceTerm = 10'000;
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); at = text[at] == '"' ? string_end(text, at) : at + 1) {
    if (text[at] == ')') depth = std::max(depth - 1, 0);
    if (text[at] == '(' && ++depth > kDeepestSourceTerm)
      throw InputError{source.place(at) + ": a term is nested too deeply"};
  }
}

}  // namespace

std::string without_comments(const Source& source) {
  std::string text = source.text;
  for (std::size_t at = text.find_first_of("\"#%"); at < text.size();) {
    std::size_t end = at + 1;
    if (text[at] == '"') {
      end = string_end(text, at);
    } else if (starts_at(text, at, "#script")) {
      end = script_end(text, at);
    } else if (text[at] == '%') {
      end = starts_at(text, at, "%*") ? block_comment_end(source, at) : line_end(text, at);
      std::replace_if(&text[at], &text[end], [](char c) { return c != '\n'; }, ' ');
    }
    at = text.find_first_of("\"#%", end);
  }
  std::ranges::replace(text, '\r', ' ');
  check_nesting(text, source);
  return text;
}

std::vector<std::string_view> split_statements(std::string_view text) {
  std::vector<std::string_view> statements;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t end = is_space(text[at]) ? at + 1 : statement_end(text, at);
    if (!is_space(text[at])) statements.push_back(trim(text.substr(at, end - at)));
    at = end;
  }
  return statements;
}

std::size_t probability_prefix(std::string_view text) {
  std::size_t end = 0;
  for (; end < text.size(); ++end) {
    const char c = text[end];
    const bool after_digit = end > 0 && is_digit(text[end - 1]);
    const bool before_digit = end + 1 < text.size() && is_digit(text[end + 1]);
    const bool fits = is_digit(c) || is_space(c) || (c == '.' && (after_digit || before_digit)) ||
                      ((c == 'e' || c == 'E') && after_digit) ||
                      std::string_view{"+-*/()"}.contains(c);
    if (!fits) break;
  }
  return end > 0 && starts_at(text, end, "::") ? end + 2 : 0;
}

}  // namespace tiltsat
