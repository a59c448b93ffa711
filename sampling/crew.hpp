#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "sampling/stop_rule.hpp"
#include "sampling/worker.hpp"

namespace tiltsat {

// Shares the drawing of one sample among workers, and between their lanes and solvers.
class Crew {
 public:
  // Receives the models that `tally()` has just taken in.
  using Delivery = std::function<void(const Worker& worker, bool on_lanes)>;

  Crew(const Task& task, std::vector<std::unique_ptr<Worker>> workers,
       std::optional<TrainedLanes> lanes, Tally so_far, const Interrupt& interrupt);

  // Extends the sample until the rule stops it. Returns `go_on` if it was interrupted.
  Verdict draw(StopRule& rule, const Delivery& deliver);

  const Tally& tally() const { return tally_; }
  const std::optional<TrainedLanes>& lanes() const { return lanes_; }
  std::uint64_t scalar_work() const { return workers_.front()->scalar_work(); }
  std::uint64_t conflicts() const;

 private:
  void write_order(std::uint32_t worker, std::uint64_t horizon);
  std::uint64_t scalar_tail() const;
  double worst_deficit() const;

  const Task& task_;
  std::vector<std::unique_ptr<Worker>> workers_;
  std::optional<TrainedLanes> lanes_;
  const Interrupt& interrupt_;
  std::vector<Order> orders_;
  std::uint64_t ordered_ = 0;  // Models in orders that are not yet delivered.
  Tally tally_;
};

}  // namespace tiltsat
