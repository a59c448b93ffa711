#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "cost/tally.hpp"
#include "sampling/lane_training.hpp"
#include "sampling/scalar_sampler.hpp"
#include "sampling/task.hpp"
#include "solver/lanes/lanes.hpp"

namespace tiltsat {

// A piece of the sample that one thread draws without hearing from the others.
struct Order {
  std::uint64_t models = 0;  // At most this many.
  bool on_lanes = false;
  double remaining = 1;               // As in Feedback.
  std::vector<double> deficits = {};  // The part that this thread is to make up for.
};

// One thread's solver and lanes, and the models that they drew last.
class Worker {
 public:
  Worker(const Task& task, std::unique_ptr<Solver> solver, const PolicyChoice& policy,
         const RandomChoices& choices, std::uint64_t seed);

  void use_lanes(const TrainedLanes& trained);
  // Replaces `rows()` and `tally()`. Lanes that die, or an interrupt, leave the order short.
  void fill(Order& order);

  const ModelRows& rows() const { return rows_; }
  const Tally& tally() const { return tally_; }
  Solver& solver() { return *solver_; }
  ScalarSampler& scalar() { return scalar_; }
  std::uint64_t scalar_work() const { return scalar_.work_per_model(); }

 private:
  void fill_by_solver(Order& order);
  void fill_by_lanes(Order& order);
  // Books the models of `step_`, and passes their effect on to the order's feedback.
  void book_step(Order& order);

  const Task& task_;
  std::unique_ptr<Solver> solver_;
  Random random_;
  ScalarSampler scalar_;
  std::unique_ptr<Lanes> lanes_;
  double survival_ = 1;
  std::vector<double> shares_;
  ModelRows rows_;
  Tally tally_;
  Tally step_;
};

}  // namespace tiltsat
