#pragma once

#include <cstdint>
#include <span>

#include "solver/interrupt.hpp"
#include "solver/lanes/dice.hpp"
#include "solver/lanes/dispatch.hpp"
#include "solver/literal.hpp"
#include "solver/ragged.hpp"

namespace tiltsat {

// Local search in all lanes at once. In a large loose formula every pass meets some conflict, so no
// lane would survive, yet a few flips nearby mend each one.
class Mender {
 public:
  struct Result {
    Mask models;
    std::uint64_t work = 0;
    bool flipped_steered = false;
  };

  // Each clause is stored once per literal, so this is the size of a mender and the work of a
  // round.
  static std::uint64_t size_for(const Ragged<Lit>& clauses);

  // The variables of `steered` flip only where nothing else has helped.
  Mender(const Ragged<Lit>& clauses, std::uint32_t var_count, std::span<const Lit> steered,
         std::uint64_t work_limit, const Interrupt& interrupt);

  // Changes the values in these lanes until all clauses hold, or the work is used up.
  Result mend(Mask* values, const Mask& lanes, Dice& dice, VectorWidth vectors) const;

 private:
  template <class P>
  class Walk;

  // Per literal, its clauses without it. Each starts with a word that holds its length.
  Ragged<Lit> rests_;
  PerVar<bool> is_steered_;
  std::uint64_t work_limit_;
  const Interrupt& interrupt_;
};

}  // namespace tiltsat
