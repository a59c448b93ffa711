#include "solver/propagators/inequality.hpp"

#include <algorithm>

namespace tiltsat {

Weight Inequality::total() const {
  Weight sum = 0;
  for (const Term& term : terms) sum += term.weight;
  return sum;
}

Inequality Inequality::negated() const {
  Inequality result{terms, slack() + 1};
  for (Term& term : result.terms) term.lit = ~term.lit;
  return result;
}

Inequality Inequality::under(Lit condition) const {
  Inequality result = *this;
  Weight least = 0;
  for (const Term& term : terms) least += std::min<Weight>(term.weight, 0);
  if (bound > least) result.terms.push_back({~condition, bound - least});
  return result;
}

void Inequality::merge_terms(const Trail& trail) {
  // Signed weights on positive literals merge by addition: w·¬x = w − w·x.
  std::ranges::sort(terms, {}, &Term::lit);
  std::vector<Term> merged;
  for (const auto [lit, weight] : terms) {
    if (trail.is_fixed(lit)) {
      if (trail.is_true(lit)) bound -= weight;
      continue;
    }
    if (merged.empty() || merged.back().lit.var() != lit.var())
      merged.push_back({Lit{lit.var()}, 0});
    merged.back().weight += lit.negated() ? -weight : weight;
    if (lit.negated()) bound -= weight;
  }
  for (Term& term : merged) {
    if (term.weight >= 0) continue;
    term = {~term.lit, -term.weight};
    bound += term.weight;
  }
  std::erase_if(merged, [](const Term& term) { return term.weight == 0; });
  std::ranges::stable_sort(merged, std::greater{}, &Term::weight);
  terms = std::move(merged);
}

void Inequality::normalize(const Trail& trail) {
  merge_terms(trail);
  if (bound <= 0) terms.clear();
  for (Term& term : terms) term.weight = std::min(term.weight, bound);
}

}  // namespace tiltsat
