#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "problem/names.hpp"

namespace tiltsat {

// Propositional formulas, as one graph of conjunctions and negations. Here a Var is a
// node, and comes after its inputs.
class Formulas {
 public:
  Formulas() { inputs_.push({}); }

  Lit atom(std::string_view name) {
    if (const auto known = atoms_.find(name)) return *known;
    const Lit fresh{Var{inputs_.size()}};
    atoms_.add(name, fresh);
    inputs_.push({});
    return fresh;
  }
  // Of at least one literal.
  Lit all_of(std::span<const Lit> lits) {
    if (lits.size() == 1) return lits[0];
    inputs_.push(lits);
    return Lit{Var{inputs_.size() - 1}};
  }
  void add(Lit formula) { roots_.push_back(formula); }

  const Names& atoms() const { return atoms_; }
  std::span<const Lit> roots() const { return roots_; }
  std::uint32_t node_count() const { return inputs_.size(); }
  // An atom has none.
  std::span<const Lit> inputs(Var node) const { return inputs_[index(node)]; }

 private:
  Names atoms_;
  Ragged<Lit> inputs_;
  std::vector<Lit> roots_;
};

}  // namespace tiltsat
