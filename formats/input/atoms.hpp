#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "problem/problem.hpp"

namespace tiltsat {

// Bound to a feature name that several variables share.
inline constexpr Lit kAmbiguous = kFalse;

struct NamedAtom {
  std::string name;  // As results spell it.
  Lit lit;
};

// Looks up an atom as a user wrote it. In DIMACS that is `7`, `v7` or a feature name.
std::optional<NamedAtom> find_atom(const Problem& problem, std::string_view written);

// Throws TextError, with a suggestion, if there is no such atom.
NamedAtom resolve_atom(const Problem& problem, std::string_view written);

}  // namespace tiltsat
