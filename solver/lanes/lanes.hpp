#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solver/lanes/batch.hpp"
#include "solver/lanes/dice.hpp"
#include "solver/lanes/fixpoint.hpp"
#include "solver/lanes/plan.hpp"

namespace tiltsat {

// Builds up to 512 assignments at once, one per bit. A lane dies where its variable is forced both
// ways; every lane that survives is a model.
class Lanes : public Batch {
 public:
  // `plan` must outlive the lanes. Its clauses may change between sweeps.
  Lanes(const LanePlan& plan, std::uint64_t seed, VectorWidth vectors = widest_vectors());

  // Fills the first `width` lanes. Quota i makes its literal true in the share `shares[i]` of the
  // lanes then alive, rounded at random, as far as the constraints allow.
  void sweep(std::uint32_t width, std::span<const double> shares = {});

  // Quota i makes its literal true in the lanes of `wishes[i]`, as far as the constraints allow.
  void grant(std::uint32_t width, std::span<const Mask> wishes);

  // In these two, step i takes its literal with probability `chances[i]` wherever that is open.
  // Quota steps are stratified, and carry their rounding over in `phases`.
  void draw(std::uint32_t width, std::span<const double> chances, std::span<double> phases);
  // Notes where each of the first steps was open, and returns the lanes that got through them.
  Mask propose(std::span<const double> chances, std::span<Mask> open_lanes);

  // How often an input was left open by the constraints, and how often it was then true.
  struct Openings {
    std::uint32_t open = 0;
    std::uint32_t taken = 0;
  };
  // Sweeps along `count` given models, one per lane, and adds up the openings of each step.
  void retrace(const PerVar<Mask>& models, std::uint32_t count, std::span<Openings> openings);

  // Whether a constraint, not its quota, gave a steered literal its value in some lane.
  bool quotas_were_constrained() const { return constrained_; }
  // What the plan's mender took in the last sweep.
  std::uint64_t mending_work() const { return mending_work_; }

 private:
  template <class P>
  class Pass;

  template <class P>
  P derived(const LanePlan::Step& step) const {
    return step.source == LanePlan::Source::node ? P{fixpoint_.derived(step.operand)} : P::none();
  }

  const LanePlan& plan_;
  Dice dice_;
  Fixpoint fixpoint_;
  std::vector<Mask> digits_;
  bool constrained_ = false;
  std::uint64_t mending_work_ = 0;
};

}  // namespace tiltsat
