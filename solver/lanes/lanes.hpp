#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solver/lanes/dice.hpp"
#include "solver/lanes/dispatch.hpp"
#include "solver/lanes/fixpoint.hpp"
#include "solver/lanes/plan.hpp"
#include "solver/model_rows.hpp"

namespace tiltsat {

// Builds up to 512 assignments at once, one per bit. A lane dies where its variable is forced both
// ways; every lane that survives is a model.
class Lanes {
 public:
  // `plan` must outlive the lanes. Its clauses may change between sweeps.
  Lanes(const LanePlan& plan, std::uint64_t seed, VectorWidth vectors = widest_vectors());

  // Fills the first `width` lanes. Quota i makes its literal true in the share `shares[i]` of the
  // lanes then alive, rounded at random, as far as the constraints allow.
  void sweep(std::uint32_t width, std::span<const double> shares = {});

  // How often an input was left open by the constraints, and how often it was then true.
  struct Openings {
    std::uint32_t open = 0;
    std::uint32_t taken = 0;
  };
  // Sweeps along `count` given models, one per lane, and adds up the openings of each step.
  void retrace(const PerVar<Mask>& models, std::uint32_t count, std::span<Openings> openings);

  const Mask& alive() const { return alive_; }
  // Whether a constraint, not its quota, gave a steered literal its value in some lane.
  bool quotas_were_constrained() const { return constrained_; }
  bool is_true(Lit lit, std::uint32_t lane) const {
    return test_bit(values_[lit.var()].words, lane) != lit.negated();
  }

  // Kills all but the first `count` live lanes.
  void keep(std::uint32_t count);
  // Adds to `counts[i]` the number of live lanes in which `lits[i]` is true.
  void count(std::span<const Lit> lits, std::span<std::uint64_t> counts) const;
  // Appends one row per live lane.
  void extract(std::span<const Lit> columns, ModelRows& rows) const;

 private:
  template <class P>
  class Pass;

  const LanePlan& plan_;
  VectorWidth vectors_;
  Dice dice_;
  Fixpoint fixpoint_;
  PerVar<Mask> values_;
  std::vector<Mask> digits_;
  Mask alive_;
  bool constrained_ = false;
};

}  // namespace tiltsat
