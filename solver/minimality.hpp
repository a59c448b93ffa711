#pragma once

#include <memory>
#include <vector>

#include "solver/propagators/loops.hpp"
#include "solver/search/solver.hpp"

namespace tiltsat {

// Vetoes a full assignment that is not minimal. Where two atoms of one disjunctive head share a
// component, source pointers miss some unfounded sets and finding one is itself a SAT problem, so
// each such component gets a solver of its own.
class MinimalityCheck final : public Propagator {
 public:
  // `loops` must outlive the check.
  MinimalityCheck(const Loops& loops, const SolverSettings& settings);
  ~MinimalityCheck() override;

  // An interrupted check passes, so a model found after an interrupt must be dropped.
  bool propagate(Trail& trail, std::vector<Lit>& conflict) override;
  void undo_to(const Trail& /*trail*/, std::uint32_t /*size*/) override {}
  void explain(const Trail& /*trail*/, Lit /*implied*/, std::vector<Lit>& /*out*/) const override {}

 private:
  class Tester;

  const Loops& loops_;
  Ragged<std::uint32_t> by_head_;
  std::vector<std::unique_ptr<Tester>> testers_;
  std::vector<bool> in_set_;
};

}  // namespace tiltsat
