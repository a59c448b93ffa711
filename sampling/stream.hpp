#pragma once

#include <memory>
#include <optional>
#include <span>

#include "problem/results.hpp"
#include "sampling/crew.hpp"
#include "sampling/hull/refuter.hpp"
#include "sampling/options.hpp"

namespace tiltsat {

// Draws equally weighted models into a sink until a stop rule holds.
class Stream {
 public:
  // `solver` must have a model that holds `certain`; so will all that are drawn.
  Stream(const Task& task, const SampleOptions& options, std::unique_ptr<Solver> solver,
         std::span<const Lit> certain, ModelSink& sink);

  // Consults the refuter, if there is one, whenever the targets look out of reach. Returns `go_on`
  // if it was interrupted, and `doubtful` if a fixed number of models ended far from the targets.
  Verdict run(Refuter* refuter);

  const Tally& delivered() const { return delivered_; }
  std::uint64_t from_lanes() const { return from_lanes_; }
  std::uint64_t conflicts() const { return crew_->conflicts(); }

 private:
  bool has_fixed_size() const { return options_.models && !options_.threshold; }
  bool is_short_run() const;
  std::optional<TrainedLanes> try_lanes(const Definitions& definitions, Worker& worker);
  void deliver(const Worker& worker, bool on_lanes);
  Verdict draw(StopRule rule, bool delivering);
  Verdict draw_random_stretch(std::uint64_t length);
  Verdict draw_by_rule(Refuter* refuter);
  void consult(Refuter& refuter, std::uint64_t least_work);

  const Task& task_;
  const SampleOptions& options_;
  ModelSink& sink_;
  PolicyChoice policy_;
  Random random_;
  RandomChoices choices_;
  std::optional<Crew> crew_;
  Tally delivered_;
  std::uint64_t from_lanes_ = 0;
};

inline bool promises_independence(const PolicyChoice& policy, const Task& task) {
  return policy.is_independent() || task.parameters.empty();
}

// A solver with the settings that suit sampling.
std::unique_ptr<Solver> make_sampling_solver(const Theory& theory, const Interrupt& interrupt);

}  // namespace tiltsat
