#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "problem/names.hpp"

namespace tiltsat::problog {

// A list or a conjunction is as deep as it is long.
inline constexpr std::uint32_t kDeepestTerm = 4000;

enum class TermId : std::uint32_t {};
enum class Kind : std::uint8_t { variable, integer, real, compound };

// Prolog terms, each stored once, so that equal terms have equal ids. An atom is a compound without
// arguments. Building a term that is too deep throws TextError.
class TermStore {
 public:
  TermId variable(std::uint32_t number) { return intern(Kind::variable, number, {}); }
  TermId integer(std::int64_t value) { return intern(Kind::integer, value, {}); }
  TermId real(double value) { return intern(Kind::real, std::bit_cast<std::int64_t>(value), {}); }
  TermId compound(std::string_view name, std::span<const TermId> arguments = {}) {
    return intern(Kind::compound, symbols_.add(name, kTrue), arguments);
  }
  TermId compound(std::string_view name, std::initializer_list<TermId> arguments) {
    return compound(name, std::span{arguments.begin(), arguments.size()});
  }
  TermId with_arguments(TermId like, std::span<const TermId> arguments) {
    return intern(Kind::compound, value(like), arguments);
  }

  Kind kind(TermId term) const { return node(term).kind; }
  // An integer, or the number of a variable or of a compound's name.
  std::int64_t value(TermId term) const { return node(term).value; }
  double real_value(TermId term) const { return std::bit_cast<double>(value(term)); }
  // Empty unless the term is a compound. Valid until the next term is built.
  std::string_view name(TermId term) const {
    return kind(term) == Kind::compound ? symbols_.name(value(term)) : "";
  }
  std::uint32_t arity(TermId term) const { return node(term).arity; }
  TermId argument(TermId term, std::size_t i) const { return arguments_[node(term).first + i]; }
  bool is(TermId term, std::string_view wanted, std::uint32_t count) const {
    return arity(term) == count && name(term) == wanted;
  }
  // The same for two compounds exactly if name and arity are.
  std::int64_t functor(TermId term) const { return value(term) << 32 | arity(term); }

  // One more than the highest variable number.
  std::uint32_t variable_count(TermId term) const { return node(term).variable_count; }
  bool is_ground(TermId term) const { return variable_count(term) == 0; }

  std::size_t size() const { return nodes_.size() + arguments_.size(); }
  std::string text(TermId term) const;
  std::string signature(TermId term) const;  // As in "friend/2".

 private:
  struct Node {
    std::int64_t value;
    std::uint32_t first;
    std::uint32_t arity;
    std::uint32_t variable_count;
    std::uint16_t depth;
    Kind kind;
  };

  const Node& node(TermId term) const { return nodes_[static_cast<std::uint32_t>(term)]; }
  std::span<const TermId> arguments_of(const Node& of) const {
    return std::span{arguments_}.subspan(of.first, of.arity);
  }
  std::size_t slot_of(Kind kind, std::int64_t value, std::span<const TermId> arguments) const;
  TermId intern(Kind kind, std::int64_t value, std::span<const TermId> arguments);
  bool is_infix(TermId term) const;
  void print(TermId term, std::string& out) const;

  Names symbols_;
  std::vector<Node> nodes_;
  std::vector<TermId> arguments_;
  std::vector<std::uint32_t> slots_ = std::vector<std::uint32_t>(16);  // Id + 1, or 0.
};

}  // namespace tiltsat::problog
