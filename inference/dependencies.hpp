#pragma once

#include <vector>

#include "problem/problem.hpp"

namespace tiltsat {

// How the atoms of a program depend on each other. An input is free whatever else holds. A
// definition has exactly one value once the atoms below it have theirs: its rules are normal, and
// none of its cycles goes through negation.
class Dependencies {
 public:
  explicit Dependencies(const Problem& problem);

  // Whether there are only inputs and definitions, and no constraint but those of the coins.
  bool is_circuit() const { return is_circuit_; }
  // Each comes after the atoms that stand beside it in a body, where the program allows.
  std::vector<Var> inputs_by_first_use() const;

  // All atoms but the definitions and coins that no constraint, choice or number refers to. Those
  // have no bearing on the distribution of the rest.
  PerVar<bool> relevant_atoms() const;

 private:
  enum class Role : std::uint8_t { definition, input, other };

  const Problem& problem_;
  const Program& program_;
  Ragged<std::uint32_t> successors_;  // Of the atoms, then of the rules.
  std::vector<std::uint32_t> components_;
  PerVar<Role> roles_;
  bool is_circuit_;
};

// Drops what `relevant_atoms` leaves out.
void keep_relevant_part(Problem& problem);

// The literals that the problem's numbers, evidence and queries refer to.
std::vector<Lit> mentioned_literals(const Problem& problem);

}  // namespace tiltsat
