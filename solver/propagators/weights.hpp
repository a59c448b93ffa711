#pragma once

#include <cstdint>
#include <vector>

#include "solver/propagators/inequality.hpp"
#include "solver/ragged.hpp"
#include "solver/search/propagator.hpp"

namespace tiltsat {

// Propagates inequalities by keeping each one's slack: a literal heavier than it must be true.
class WeightPropagator final : public Propagator {
 public:
  // The inequalities must be satisfiable, with their terms merged.
  WeightPropagator(const std::vector<Inequality>& inequalities, std::uint32_t var_count);

  // Only at the root, and only so far that the inequality can still hold.
  void raise_bound(std::uint32_t inequality, Weight amount);

  bool propagate(Trail& trail, std::vector<Lit>& conflict) override;
  void undo_to(const Trail& trail, std::uint32_t size) override;
  void explain(const Trail& trail, Lit implied, std::vector<Lit>& out) const override;

 private:
  struct State {
    Weight slack;
    Weight heaviest;
  };
  struct Occurrence {
    std::uint32_t inequality = 0;
    Weight weight = 0;
  };

  std::span<const Occurrence> occurrences(Lit lit) const {
    return index(lit) < occurrences_.size() ? occurrences_[index(lit)]
                                            : std::span<const Occurrence>{};
  }
  void force(std::uint32_t inequality, Trail& trail) const;
  void blame(std::uint32_t inequality, Weight affordable, std::uint32_t before, const Trail& trail,
             std::vector<Lit>& out) const;

  Ragged<Term> terms_;
  Ragged<Occurrence> occurrences_;
  std::vector<Weight> initial_slack_;
  std::vector<State> states_;
  std::uint32_t counted_ = 0;  // The slacks account for the trail up to here.
  bool started_ = false;
};

}  // namespace tiltsat
