#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solver/search/solver.hpp"

namespace tiltsat {

// Counts true literals in unary, by a tree of clauses that grows only as far as it is asked
// (Martins, Joshi, Manquinho and Lynce, 2014).
class Totalizer {
 public:
  explicit Totalizer(std::span<const Lit> inputs) { build(inputs); }

  std::uint32_t size() const { return nodes_.back().leaves; }
  // A literal that `count` true inputs imply.
  Lit at_least(std::uint32_t count, Solver& solver);

 private:
  struct Node {
    std::size_t left;
    std::size_t right;
    std::uint32_t leaves;
    std::vector<Lit> outputs;
  };

  std::size_t build(std::span<const Lit> inputs);

  std::vector<Node> nodes_;  // Children first.
};

}  // namespace tiltsat
