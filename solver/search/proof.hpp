#pragma once

#include <span>

#include "solver/literal.hpp"

namespace tiltsat {

// Receives a clausal proof. Unit propagation refutes the negation of each added clause.
class Proof {
 public:
  virtual ~Proof() = default;
  virtual void add(std::span<const Lit> clause) = 0;
  virtual void remove(std::span<const Lit> clause) = 0;
};

}  // namespace tiltsat
