#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "formats/input/problog/term_store.hpp"
#include "formats/input/source.hpp"

namespace tiltsat::problog {

// Reads Prolog's syntax with ProbLog's operators. A fault throws InputError with line and column.
class Parser {
 public:
  Parser(const Source& source, TermStore& terms) : source_{source}, terms_{terms} { advance(); }

  // The next term up to its closing dot, with variables numbered from 0. Nothing at the end.
  std::optional<TermId> statement();
  // Where the last statement starts.
  std::size_t line() const { return line_; }

 private:
  enum class Token : std::uint8_t { name, variable, number, punctuation, dot, end };

  [[noreturn]] void fail(std::string_view message) const;
  [[noreturn]] void fail_expecting(std::string_view expected) const;
  void skip_layout();
  void advance();
  void scan_quoted();
  void scan_number();
  bool accept(std::string_view punctuation);
  void expect(std::string_view punctuation);

  TermId expression(int loosest, std::uint32_t depth);
  TermId primary(std::uint32_t depth);
  TermId named(std::uint32_t depth);
  void check_quotes(std::string_view name);
  TermId number();
  TermId variable();
  TermId list(std::uint32_t depth);
  std::vector<TermId> arguments(std::uint32_t depth);

  const Source& source_;
  TermStore& terms_;
  std::string_view text_ = source_.text;
  Token token_ = Token::end;
  std::string_view spelling_;
  std::size_t start_ = 0;  // Of the token.
  std::size_t at_ = 0;     // After it.
  std::size_t counted_ = 0;
  std::size_t line_ = 1;
  std::vector<std::string_view> variables_;
  std::unordered_map<std::string_view, bool> was_quoted_;
};

}  // namespace tiltsat::problog
