#include "formats/input/terms.hpp"

#include <algorithm>

#include "formats/input/scanner.hpp"

namespace tiltsat {
namespace {

bool opens(char c) { return c == '(' || c == '{' || c == '['; }
bool closes(char c) { return c == ')' || c == '}' || c == ']'; }

}  // namespace

std::size_t string_end(std::string_view text, std::size_t at) {
  for (++at; at < text.size() && text[at] != '\n'; ++at) {
    if (text[at] == '"') return at + 1;
    if (text[at] == '\\') ++at;
  }
  return std::min(at, text.size());
}

std::optional<std::size_t> bracket_end(std::string_view text, std::size_t at) {
  for (std::size_t depth = 0; at < text.size();) {
    if (text[at] == '"') {
      at = string_end(text, at);
      continue;
    }
    if (opens(text[at])) ++depth;
    if (closes(text[at]) && --depth == 0) return at + 1;
    ++at;
  }
  return std::nullopt;
}

std::vector<std::string_view> split_outside_brackets(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  std::size_t start = 0;
  for (std::size_t at = 0; at < text.size();) {
    if (text[at] == '"') {
      at = string_end(text, at);
    } else if (opens(text[at])) {
      at = bracket_end(text, at).value_or(text.size());
    } else if (text[at++] == separator) {
      parts.push_back(text.substr(start, at - 1 - start));
      start = at;
    }
  }
  parts.push_back(text.substr(start));
  return parts;
}

Compound decompose(std::string_view term) {
  const std::size_t open = term.find('(');
  if (open == std::string_view::npos || !term.ends_with(')')) return {term, {}};
  return {term.substr(0, open),
          split_outside_brackets(term.substr(open + 1, term.size() - open - 2), ',')};
}

std::string unquote(std::string_view term) {
  if (term.size() < 2 || term.front() != '"' || term.back() != '"') return std::string{term};
  std::string content;
  for (std::size_t at = 1; at + 1 < term.size(); ++at) {
    const bool escaped = term[at] == '\\';
    if (escaped) ++at;
    content += escaped && term[at] == 'n' ? '\n' : term[at];
  }
  return content;
}

std::string without_spaces(std::string_view term) {
  std::string result;
  for (std::size_t at = 0; at < term.size();) {
    const std::size_t end = term[at] == '"' ? string_end(term, at) : at + 1;
    if (!is_space(term[at])) result += term.substr(at, end - at);
    at = end;
  }
  return result;
}

}  // namespace tiltsat
