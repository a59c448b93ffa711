#pragma once

#include <vector>

#include "solver/search/trail.hpp"

namespace tiltsat {

// The weights of the true literals sum to at least `bound`.
struct Inequality {
  std::vector<Term> terms;
  Weight bound = 0;

  Weight total() const;
  // How much weight may be lost before the bound is out of reach.
  Weight slack() const { return total() - bound; }

  // The complement: the weights of the true literals sum to less than `bound`.
  Inequality negated() const;
  // The inequality that binds only while `condition` is true.
  Inequality under(Lit condition) const;

  // Leaves one term per variable that is open at the root, with a positive weight, heaviest first.
  void merge_terms(const Trail& trail);
  // Also caps the weights at the bound. No term is left if the inequality always holds.
  void normalize(const Trail& trail);
};

}  // namespace tiltsat
