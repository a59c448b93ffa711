#include "formats/input/problog/term_store.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formats/input/terms.hpp"
#include "solver/random.hpp"

namespace tiltsat::problog {

std::size_t TermStore::slot_of(Kind kind, std::int64_t value,
                               std::span<const TermId> arguments) const {
  std::uint64_t hash = Random::mix(Random::mix(value) + static_cast<std::uint64_t>(kind));
  for (const TermId argument : arguments)
    hash = Random::mix(hash + 1 + static_cast<std::uint32_t>(argument));
  for (const std::size_t mask = slots_.size() - 1;; ++hash) {
    if (slots_[hash & mask] == 0) return hash & mask;
    const Node& other = nodes_[slots_[hash & mask] - 1];
    if (other.kind == kind && other.value == value &&
        std::ranges::equal(arguments_of(other), arguments))
      return hash & mask;
  }
}

TermId TermStore::intern(Kind kind, std::int64_t value, std::span<const TermId> arguments) {
  if (2 * nodes_.size() >= slots_.size()) {
    slots_.assign(4 * slots_.size(), 0);
    for (std::uint32_t i = 0; i < nodes_.size(); ++i)
      slots_[slot_of(nodes_[i].kind, nodes_[i].value, arguments_of(nodes_[i]))] = i + 1;
  }
  std::uint32_t& slot = slots_[slot_of(kind, value, arguments)];
  if (slot != 0) return TermId{slot - 1};

  Node added{value,
             static_cast<std::uint32_t>(arguments_.size()),
             static_cast<std::uint32_t>(arguments.size()),
             kind == Kind::variable ? static_cast<std::uint32_t>(value + 1) : 0,
             0,
             kind};
  for (const TermId argument : arguments) {
    added.variable_count = std::max(added.variable_count, variable_count(argument));
    added.depth = std::max<std::uint16_t>(added.depth, node(argument).depth + 1);
  }
  if (added.depth > kDeepestTerm) throw TextError{"a term is nested too deeply"};
  arguments_.insert(arguments_.end(), arguments.begin(), arguments.end());
  nodes_.push_back(added);
  slot = static_cast<std::uint32_t>(nodes_.size());
  return TermId{slot - 1};
}

std::string TermStore::text(TermId term) const {
  std::string out;
  print(term, out);
  return out;
}

std::string TermStore::signature(TermId term) const {
  return fmt::format("{}/{}", name(term), arity(term));
}

bool TermStore::is_infix(TermId term) const {
  return arity(term) == 2 && name(term).find_first_of("+-*/\\^<>=:@,;") == 0;
}

void TermStore::print(TermId term, std::string& out) const {
  // Shared subterms can make the text exponentially longer than the term.
  constexpr std::size_t kLongest = 1 << 20;
  if (out.size() > kLongest) throw TextError{"the name of an atom is too long"};
  if (kind(term) == Kind::variable) {
    out += '_';
  } else if (kind(term) == Kind::integer) {
    out += std::to_string(value(term));
  } else if (kind(term) == Kind::real) {
    out += fmt::format("{:#}", real_value(term));
  } else if (is(term, ".", 2)) {
    for (char separator = '['; is(term, ".", 2); term = argument(term, 1), separator = ',')
      print(argument(term, 0), out += separator);
    if (!is(term, "[]", 0)) print(term, out += '|');
    out += ']';
  } else if (is(term, "\\+", 1)) {
    print(argument(term, 0), out += "\\+");
  } else if (is_infix(term)) {
    for (std::size_t side = 0; side < 2; ++side) {
      const bool bracketed = is_infix(argument(term, side));
      print(argument(term, side), out += bracketed ? "(" : "");
      out.append(bracketed ? ")" : "").append(side == 0 ? name(term) : "");
    }
  } else {
    out += name(term);
    for (std::uint32_t i = 0; i < arity(term); ++i)
      print(argument(term, i), out += i == 0 ? '(' : ',');
    if (arity(term) > 0) out += ')';
  }
}

}  // namespace tiltsat::problog
