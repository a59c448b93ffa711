#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solver/theory.hpp"

namespace tiltsat {

// A theory read as a circuit: an order of its open variables in which most are functions of earlier
// ones. Deciding only the others, the inputs, avoids conflicts and keeps outputs from skewing them.
struct Definitions {
  enum class Role : std::uint8_t {
    fixed,    // Assigned at the root, and not in the order.
    input,    // Not known to be determined.
    gate,     // Determined by clauses or a sum over earlier variables.
    derived,  // A node of a loop whose external premises come earlier.
  };
  struct Entry {
    Role role = Role::fixed;
    std::uint32_t position = 0;
  };

  std::vector<Lit> fixed;  // The root assignment, under which the next two are simplified.
  Ragged<Lit> clauses;
  std::vector<Inequality> inequalities;
  std::vector<Var> order;
  PerVar<Entry> vars;
  std::vector<std::uint32_t> loop_positions;  // Per component: where its premises are complete.
};

// Where no variable is determined, the next input comes from `preferred`, and then by number.
Definitions find_definitions(const Theory& theory, const Trail& root,
                             std::span<const Var> preferred);

}  // namespace tiltsat
