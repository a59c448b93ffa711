#include "formats/input/problog/unifier.hpp"

#include "formats/input/terms.hpp"

namespace tiltsat::problog {
namespace {

constexpr std::uint64_t kMostVisits = 10'000'000;

// There is no occurs check; a cyclic term ends up here.
void check_size(std::uint32_t depth, std::uint64_t visits) {
  if (depth > kDeepestTerm || visits > kMostVisits) throw TextError{"a term is nested too deeply"};
}

}  // namespace

Unifier::Shifted Unifier::resolve(Shifted term) const {
  while (terms_.kind(term.term) == Kind::variable && bindings_[slot(term)])
    term = *bindings_[slot(term)];
  return term;
}

bool Unifier::unify(Shifted a, Shifted b, std::uint32_t depth) {
  visits_ = depth == 0 ? 0 : visits_ + 1;
  check_size(depth, visits_);
  a = resolve(a);
  b = resolve(b);
  if (terms_.is_ground(a.term) && terms_.is_ground(b.term)) return a.term == b.term;
  if (terms_.kind(b.term) == Kind::variable) std::swap(a, b);
  if (terms_.kind(a.term) == Kind::variable) {
    if (terms_.kind(b.term) != Kind::variable || slot(a) != slot(b)) bindings_[slot(a)] = b;
    return true;
  }
  if (terms_.kind(a.term) != terms_.kind(b.term) ||
      terms_.functor(a.term) != terms_.functor(b.term))
    return false;
  for (std::uint32_t i = 0; i < terms_.arity(a.term); ++i)
    if (!unify({terms_.argument(a.term, i), a.offset}, {terms_.argument(b.term, i), b.offset},
               depth + 1))
      return false;
  return true;
}

TermId Unifier::instantiate(Shifted term) {
  renamed_.assign(bindings_.size(), std::nullopt);
  renamed_count_ = 0;
  return extend(term);
}

TermId Unifier::extend(Shifted term, std::uint32_t depth) {
  visits_ = depth == 0 ? 0 : visits_ + 1;
  check_size(depth, visits_);
  term = resolve(term);
  if (terms_.is_ground(term.term)) return term.term;
  if (terms_.kind(term.term) == Kind::variable) {
    std::optional<TermId>& name = renamed_[slot(term)];
    if (!name) name = terms_.variable(renamed_count_++);
    return *name;
  }
  const std::size_t first = built_.size();
  for (std::uint32_t i = 0; i < terms_.arity(term.term); ++i)
    built_.push_back(extend({terms_.argument(term.term, i), term.offset}, depth + 1));
  const TermId result = terms_.with_arguments(term.term, std::span{built_}.subspan(first));
  built_.resize(first);
  return result;
}

}  // namespace tiltsat::problog
