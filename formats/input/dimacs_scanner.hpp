#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "formats/input/scanner.hpp"
#include "solver/literal.hpp"

namespace tiltsat {

inline constexpr std::int64_t kMostVariables = 50'000'000;

// What CNF and WCNF have in common: literals, and a header whose counts may be wrong.
class DimacsScanner : public Scanner {
 public:
  using Scanner::Scanner;

  // Reads the two counts of a header.
  void read_counts();
  bool has_header() const { return counts_.has_value(); }
  std::int64_t declared_clauses() const { return counts_->clauses; }

  // Nothing for the closing 0.
  std::optional<Lit> literal() {
    const std::int64_t number = integer("a literal", -kMostVariables, kMostVariables);
    if (number == 0) return std::nullopt;
    if (std::abs(number) > largest_) {
      largest_ = std::abs(number);
      largest_offset_ = offset();
    }
    return Lit{Var{static_cast<std::uint32_t>(std::abs(number))}, number < 0};
  }

  // Skips SATLIB's trailer, whose 0 is not an empty clause.
  bool accept_trailer();

  // Call if the input ends without a 0, after `clauses` whole ones. Throws unless that is the last.
  void excuse_open_clause(std::int64_t clauses, std::vector<std::string>& warnings) const;
  void check_counts(std::int64_t clauses, std::vector<std::string>& warnings) const;
  std::uint32_t variables() const;

 private:
  struct Counts {
    std::int64_t variables;
    std::int64_t clauses;
    bool operator==(const Counts&) const = default;
  };

  std::optional<Counts> counts_;
  std::size_t header_offset_ = 0;
  std::int64_t largest_ = 0;
  std::size_t largest_offset_ = 0;
};

}  // namespace tiltsat
