#pragma once

#include <cstdint>
#include <vector>

#include "solver/program/gates.hpp"
#include "solver/program/translation.hpp"

namespace tiltsat {

// Finds the positive cycles of a program and fills in the loops of its translation. It works on
// atoms, not literals: atoms that are equivalent as clauses may still differ in what founds them.
class LoopBuilder {
 public:
  // The atoms of `translation` must already have their literals.
  LoopBuilder(const Program& program, Translation& translation, Gates& gates);

  void add_supports(const Program::Rule& rule, Lit body);

 private:
  void number_nodes(const Program& program);
  void add_supports_within(std::uint32_t component, const Program::Rule& rule, Lit body);
  bool in_component(Var atom, std::uint32_t component) const {
    return nodes_[atom] != Loops::kExternal && components_[index(atom)] == component;
  }

  const Translation& translation_;
  Loops& loops_;
  Gates& gates_;
  std::vector<std::uint32_t> components_;  // Per atom, then per rule.
  PerVar<std::uint32_t> nodes_;
  std::vector<std::uint32_t> head_components_;
  std::vector<Loops::Premise> premises_;
};

}  // namespace tiltsat
