#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/input/source.hpp"
#include "problem/names.hpp"

namespace tiltsat {

inline constexpr std::string_view kCoinPrefix = "__coin(";
inline constexpr std::string_view kShownTermPrefix = "__show(";

// Source programs as one text in clingo's language, and what it takes to read the grounder's
// answer. Probabilistic rules get a free coin atom. `#show` is taken over, so that the grounder
// names every atom and a target can refer to a hidden one.
struct Rewriting {
  struct Coin {
    double probability;
    std::string place;
    std::size_t first_side;  // Of its annotated disjunction, as an index into `coins`.
  };
  // Lines of `text` from `line` on are those of `file` from `file_line` on.
  struct Segment {
    std::size_t line;
    std::string file;
    std::size_t file_line;
  };
  using Signature = std::pair<std::string, std::size_t>;

  std::string text;
  std::vector<Coin> coins;  // The first argument of a coin atom indexes this.
  std::vector<Segment> segments;
  Names head_words;
  std::optional<std::set<Signature>> shown;  // All atoms are shown if there is no `#show p/n`.

  // Whether a rule's head, other than that of a query or of evidence, mentions the predicate.
  bool may_derive(std::string_view predicate) const {
    return head_words.find(predicate).has_value();
  }
  bool shows(std::string_view atom) const;
  std::string place_of_line(std::size_t line) const;
  // Where the fact is written, or else the first mention of its predicate.
  std::string place_of_fact(std::string_view fact) const;
};

// By the name of the including file and the path as it is written there.
using IncludedFiles = std::map<std::pair<std::string, std::string>, Source>;

Rewriting rewrite(std::span<const Source> sources, bool allow_scripts, IncludedFiles* included);

}  // namespace tiltsat
