#pragma once

#include <cstdint>
#include <optional>

#include "formats/input/problog/unifier.hpp"

namespace tiltsat::problog {

enum class Builtin : std::uint8_t { conjunction, disjunction, negation, call, between, toss, test };

std::optional<Builtin> find_builtin(const TermStore& terms, TermId goal);

// Whether ProbLog has this predicate, built in or in its list library, while we do not.
bool is_unsupported(const TermStore& terms, TermId goal);

// Runs a goal of the kind `test`, which has at most one answer, and leaves that in the unifier.
bool passes(TermStore& terms, Unifier& unifier, TermId goal);

}  // namespace tiltsat::problog
