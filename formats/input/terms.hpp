#pragma once

// Helpers for ground terms as a grounder prints them, and for the text of source programs.

#include <cstddef>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace tiltsat {

inline constexpr int kDeepestNesting = 1000;

// A fault in a piece of text. Whoever knows where the text came from adds the place.
struct TextError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The position after the string whose opening quote is at `at`, or the end of the line.
std::size_t string_end(std::string_view text, std::size_t at);
// The position after the bracket that closes the one at `at`.
std::optional<std::size_t> bracket_end(std::string_view text, std::size_t at);

// Splits at each `separator` outside strings and brackets.
std::vector<std::string_view> split_outside_brackets(std::string_view text, char separator);

// An atom or function term taken apart. `name` keeps a classical negation.
struct Compound {
  std::string_view name;
  std::vector<std::string_view> arguments;
};
Compound decompose(std::string_view term);

// The content of a quoted string; any other term as it is.
std::string unquote(std::string_view term);
// Drops white space outside strings, as a grounder does.
std::string without_spaces(std::string_view term);

}  // namespace tiltsat
