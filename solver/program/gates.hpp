#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "solver/theory.hpp"

namespace tiltsat {

// Adds clauses and defined literals to a theory. Every new variable is a function of older ones, so
// it never changes the number of models.
class Gates {
 public:
  explicit Gates(Theory& theory) : theory_{theory} {}

  void add_clause(std::span<const Lit> lits);
  void add_parity(std::span<const Lit> lits);
  void add_exactly_one(std::span<const Lit> lits);

  // A literal equivalent to the gate. `name` is one that the caller knows to be equivalent; it is
  // used in place of a new variable, but the result may still differ from it.
  Lit conjunction(std::span<const Lit> lits, std::optional<Lit> name = std::nullopt);
  Lit sum(Inequality inequality, std::optional<Lit> name = std::nullopt);
  Lit at_least_two(std::span<const Lit> lits);

 private:
  void add_short_parity(std::span<const Lit> lits);

  Theory& theory_;
  Ragged<Lit> conjuncts_;
  std::vector<Lit> conjunctions_;
  std::unordered_map<std::uint64_t, std::uint32_t> conjunction_by_hash_;
  std::vector<Lit> clause_;
  std::vector<Lit> inputs_;
};

}  // namespace tiltsat
