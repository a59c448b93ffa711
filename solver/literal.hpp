#pragma once

#include <algorithm>
#include <cassert>
#include <compare>
#include <cstdint>
#include <vector>

namespace tiltsat {

enum class Var : std::uint32_t {};

// Variable v owns codes 2v and 2v+1, so a code can index per-literal arrays.
class Lit {
 public:
  constexpr Lit() = default;
  constexpr explicit Lit(Var var, bool negated = false)
      : code_{2 * static_cast<std::uint32_t>(var) + (negated ? 1U : 0U)} {}

  static constexpr Lit from_code(std::uint32_t code) {
    Lit lit;
    lit.code_ = code;
    return lit;
  }

  constexpr std::uint32_t code() const { return code_; }
  constexpr Var var() const { return Var{code_ / 2}; }
  constexpr bool negated() const { return code_ % 2 != 0; }
  constexpr Lit operator~() const { return from_code(code_ ^ 1U); }
  constexpr Lit operator^(bool flip) const { return from_code(code_ ^ (flip ? 1U : 0U)); }
  constexpr auto operator<=>(const Lit&) const = default;

 private:
  std::uint32_t code_ = 0;
};

// Variable 0 is true in every program, theory and solver, so constants need no special cases.
inline constexpr Lit kTrue{Var{0}};
inline constexpr Lit kFalse = ~kTrue;

constexpr std::uint32_t index(Var var) { return static_cast<std::uint32_t>(var); }
constexpr std::uint32_t index(Lit lit) { return lit.code(); }

// A vector that only `Key` can index.
template <class Key, class T>
class IndexedVector : public std::vector<T> {
 public:
  using std::vector<T>::vector;

  decltype(auto) operator[](Key key) {
    assert(index(key) < this->size());
    return std::vector<T>::operator[](index(key));
  }
  decltype(auto) operator[](Key key) const {
    assert(index(key) < this->size());
    return std::vector<T>::operator[](index(key));
  }
};

template <class T>
using PerVar = IndexedVector<Var, T>;
template <class T>
using PerLit = IndexedVector<Lit, T>;

// Sorts the literals and drops repeats. Returns false if two of them are complementary.
inline bool tidy_clause(std::vector<Lit>& lits) {
  std::ranges::sort(lits);
  lits.erase(std::unique(lits.begin(), lits.end()), lits.end());
  return std::ranges::adjacent_find(lits, [](Lit a, Lit b) { return a == ~b; }) == lits.end();
}

using Weight = std::int64_t;

struct Term {
  Lit lit;
  Weight weight = 1;
};

}  // namespace tiltsat
