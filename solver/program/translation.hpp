#pragma once

#include <vector>

#include "solver/program/program.hpp"
#include "solver/theory.hpp"

namespace tiltsat {

// A theory whose models match the stable models of a program one to one.
struct Translation {
  Theory theory;
  PerVar<Lit> atoms;         // Equivalent atoms may share a variable.
  std::vector<Var> choices;  // Variables that the program leaves open, in the order of its rules.
  std::vector<std::vector<Term>> objective;  // Sums to minimise, the most important first.

  Lit operator()(Lit program_lit) const { return atoms[program_lit.var()] ^ program_lit.negated(); }
  std::vector<Lit> operator()(std::span<const Lit> program_lits) const;
  std::vector<Term> operator()(std::span<const Term> program_terms) const;
};

// Clark's completion, plus the loops that the unfounded-set check needs.
Translation translate(const Program& program);

}  // namespace tiltsat
