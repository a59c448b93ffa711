#include "formats/input/scanner.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "problem/errors.hpp"

namespace tiltsat {

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

bool accept_symbol(std::string_view& rest, char symbol) {
  rest = trim(rest);
  if (!rest.starts_with(symbol)) return false;
  rest.remove_prefix(1);
  return true;
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t kLongest = 80;
  std::string result = "'";
  for (const char c : text.substr(0, kLongest)) {
    const auto byte = static_cast<unsigned char>(c);
    result += byte < ' ' || byte == 0x7f ? fmt::format("\\x{:02x}", byte) : std::string{c};
  }
  return result + (text.size() > kLongest ? "...'" : "'");
}

std::string Scanner::place() const {
  line_ +=
      static_cast<std::size_t>(std::ranges::count(text_.substr(counted_, at_ - counted_), '\n'));
  counted_ = at_;
  return fmt::format("{}:{}", source_.name, line_);
}

void Scanner::fail(std::string_view message) const {
  throw InputError{fmt::format("{}: {}", place(), message)};
}

std::string_view Scanner::peek_word() {
  peek();
  std::size_t end = at_;
  while (end < text_.size() && !is_space(text_[end])) ++end;
  return text_.substr(at_, end - at_);
}

std::string_view Scanner::word() {
  const std::string_view result = peek_word();
  at_ += result.size();
  return result;
}

bool Scanner::accept(std::string_view expected) {
  if (peek_word() != expected) return false;
  at_ += expected.size();
  return true;
}

std::string_view Scanner::rest_of_line() {
  const std::size_t end = std::min(text_.find('\n', at_), text_.size());
  const std::string_view rest = text_.substr(at_, end - at_);
  at_ = end;
  return trim(rest);
}

std::string_view Scanner::bytes(std::size_t count) {
  if (count >= text_.size() - at_) fail("the input ends inside a name");
  const std::string_view result = text_.substr(at_ + 1, count);
  at_ += 1 + count;
  if (at_ < text_.size() && !is_space(text_[at_]))
    fail(fmt::format("the name is not {} bytes long, as its statement says", count));
  return result;
}

void Scanner::expect_line_end() {
  if (!at_line_end()) fail("expected the end of the line, found " + in_quotes(peek_word()));
}

void Scanner::fail_integer(std::string_view what, std::int64_t least, std::int64_t most) {
  const std::string_view found = peek_word();
  if (found.empty()) fail(fmt::format("expected {}, found the end of the line", what));
  const std::string_view digits = found.substr(found.size() > 1 && found[0] == '-' ? 1 : 0);
  if (!std::ranges::all_of(digits, is_digit))
    fail(fmt::format("expected {}, found {}", what, in_quotes(found)));
  fail(fmt::format("{} must be between {} and {}, not {}", what, least, most, in_quotes(found)));
}

}  // namespace tiltsat
