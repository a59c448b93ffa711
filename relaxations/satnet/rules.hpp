#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "solver/theory.hpp"

namespace tiltsat {

// Exactly `count` of the literals are true.
struct Quota {
  std::vector<Lit> lits;
  std::uint32_t count;

  auto operator<=>(const Quota&) const = default;
};

// Finds short rules in a space of linear equations over "true" and some variables, all as +1 or -1.
// `projector` is the square matrix that projects onto that space.
std::vector<Quota> find_quotas(std::span<const double> projector, std::uint32_t variables);

// Turns a layer's beliefs into assignments that obey some rules.
class Completer {
 public:
  Completer(std::span<const Quota> rules, std::uint32_t variables);

  // All have an entry per variable, from variable 1 on. A given 0 or 1 is a fact. Other given
  // probabilities are independent readings, of which it keeps the likeliest that the rules allow.
  // The rest only guide the search. False if the facts break the rules, or on an interrupt.
  bool complete(std::span<const double> beliefs, std::span<const bool> given,
                std::span<bool> values, const Interrupt& interrupt) const;

 private:
  Theory theory_;
};

}  // namespace tiltsat
