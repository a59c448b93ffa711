#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "formats/input/source.hpp"

namespace tiltsat {

constexpr bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\f'; }
constexpr bool is_space(char c) { return is_blank(c) || c == '\n'; }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
constexpr bool is_name_char(char c) {
  return is_digit(c) || is_upper(c) || is_lower(c) || c == '_' || c == '\'';
}

std::string_view trim(std::string_view text);
// Trims `rest`, and takes `symbol` off its front if it is there.
bool accept_symbol(std::string_view& rest, char symbol);
// The text in single quotes for a message: shortened, and with control characters escaped.
std::string in_quotes(std::string_view text);

// The number that is the whole of `text`.
template <class Number>
std::optional<Number> parse_number(std::string_view text) {
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return value;
}

// Reads a line-based format word by word. Only `skip_space` leaves the line.
class Scanner {
 public:
  explicit Scanner(const Source& source) : source_{source}, text_{source.text} {}

  const Source& source() const { return source_; }
  std::size_t offset() const { return at_; }
  std::string place() const;
  [[noreturn]] void fail(std::string_view message) const;

  // Moves to the next word on any line. False at the end of the text.
  bool skip_space() {
    while (at_ < text_.size() && is_space(text_[at_])) ++at_;
    return at_ < text_.size();
  }
  // The first character of the next word, or a line break if the line has no more.
  char peek() {
    while (at_ < text_.size() && is_blank(text_[at_])) ++at_;
    return at_ < text_.size() ? text_[at_] : '\n';
  }
  bool at_line_end() { return peek() == '\n'; }
  void skip_char() { ++at_; }

  std::string_view peek_word();
  std::string_view word();
  // Consumes the next word if it is `expected`.
  bool accept(std::string_view expected);
  std::string_view rest_of_line();
  // Exactly `count` bytes after one space, whatever they are.
  std::string_view bytes(std::size_t count);
  void expect_line_end();

  // `what` names the number in the error for one that is missing or out of range.
  std::int64_t integer(std::string_view what, std::int64_t least, std::int64_t most) {
    peek();
    std::int64_t value = 0;
    const char* const last = text_.data() + text_.size();
    const auto [end, error] = std::from_chars(text_.data() + at_, last, value);
    if (error != std::errc{} || (end != last && !is_space(*end)) || value < least || value > most)
      fail_integer(what, least, most);
    at_ = static_cast<std::size_t>(end - text_.data());
    return value;
  }

 private:
  [[noreturn]] void fail_integer(std::string_view what, std::int64_t least, std::int64_t most);

  const Source& source_;
  std::string_view text_;
  std::size_t at_ = 0;
  // Lines are counted only when asked for, each once.
  mutable std::size_t counted_ = 0;
  mutable std::size_t line_ = 1;
};

}  // namespace tiltsat
