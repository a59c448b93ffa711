#pragma once

#include <string_view>

#include "problem/problem.hpp"

namespace tiltsat {

// A literal that holds exactly when the formula does; `&`, `|`, `not` and brackets join its atoms.
// Throws TextError.
Lit parse_formula(std::string_view text, Problem& problem);

// Appends the atoms as they are written. Throws TextError.
void list_atoms(std::string_view formula, std::vector<std::string>& atoms);

// Adds a target written as FORMULA=P. Throws TextError.
void add_formula_target(std::string_view text, Problem& problem);

}  // namespace tiltsat
