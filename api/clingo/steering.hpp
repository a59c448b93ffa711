#pragma once

#include <clingo.hh>
#include <optional>
#include <vector>

#include "problem/results.hpp"
#include "sampling/guide.hpp"
#include "sampling/options.hpp"
#include "sampling/stop_rule.hpp"

namespace tiltsat {

// Draws a whole sample within one call of clingo's solver, since each call costs time in proportion
// to the program. The first decision of every model is a fresh literal. Once the assignment is
// total, a unit clause refutes that literal, which sends the solver back to the root without
// blocking the model.
class Steering final : public Clingo::Heuristic {
 public:
  // `atoms` holds clingo's number for each atom of the problem.
  Steering(const Problem& problem, const PerVar<Clingo::atom_t>& atoms,
           const SampleOptions& options, ModelSink& sink)
      : problem_{problem}, atoms_{atoms}, options_{options}, policy_{options.policy}, sink_{sink} {}

  void init(Clingo::PropagateInit& init) override;
  Clingo::literal_t decide(Clingo::id_t thread, const Clingo::Assignment& assignment,
                           Clingo::literal_t fallback) override;
  void check(Clingo::PropagateControl& control) override;

  SampleResult result() const;

 private:
  void start_model();

  const Problem& problem_;
  const PerVar<Clingo::atom_t>& atoms_;
  const SampleOptions& options_;
  PolicyChoice policy_;
  ModelSink& sink_;
  std::optional<Task> task_;  // Its variable v is the solver's v + 1.
  std::optional<Guide> guide_;
  std::optional<StopRule> rule_;
  std::optional<ModelRows> rows_;
  Verdict verdict_ = Verdict::go_on;

  Clingo::literal_t epoch_ = 0;
  std::span<const Lit> ranked_;
  std::size_t next_ = 0;
  std::vector<std::size_t> next_at_level_;
  std::vector<Clingo::literal_t> phases_;  // Per variable of the solver, once activity leads.
  std::uint64_t backjumps_ = 0;            // In this model. They stand in for conflicts.
  std::uint64_t all_backjumps_ = 0;
  bool activity_leads_ = false;
};

}  // namespace tiltsat
