#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "problem/formulas.hpp"
#include "problem/problem.hpp"

namespace tiltsat {

// The connectives, tightest first, are `not`, `&`, `^`, `|`, `->` and `<-`, and `<->`. All of these
// functions throw TextError.

// A literal that holds exactly when the formula does.
Lit parse_formula(std::string_view text, Problem& problem);

// Appends the atoms as they are written.
void list_atoms(std::string_view formula, std::vector<std::string>& atoms);

// Adds a target written as FORMULA=P.
void add_formula_target(std::string_view text, Problem& problem);

// Formulas on their own: any word is an atom, and `-` negates. The atoms are `first_atoms`, then
// the others as they occur. This one throws InputError.
Formulas read_formulas(std::span<const std::string> texts,
                       std::span<const std::string> first_atoms = {});

}  // namespace tiltsat
