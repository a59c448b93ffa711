#include "sampling/worker.hpp"

#include <algorithm>
#include <cmath>

namespace tiltsat {

Worker::Worker(const Task& task, std::unique_ptr<Solver> solver, const PolicyChoice& policy,
               const RandomChoices& choices, std::uint64_t seed)
    : task_{task},
      solver_{std::move(solver)},
      random_{seed},
      scalar_{*solver_, policy, task.parameters, choices, random_.bits()},
      rows_{task.columns.size()},
      tally_{task.counted.size()},
      step_{task.counted.size()} {}

void Worker::use_lanes(const TrainedLanes& trained) {
  lanes_ = std::make_unique<Lanes>(trained.plan, random_.bits());
  survival_ = trained.survival;
}

void Worker::fill(Order& order) {
  rows_.clear();
  tally_.clear();
  if (order.on_lanes) {
    fill_by_lanes(order);
  } else {
    fill_by_solver(order);
  }
}

void Worker::fill_by_solver(Order& order) {
  const TargetCost& cost = task_.cost;
  while (tally_.size < order.models) {
    const Feedback feedback{cost.rates(), cost.weights(), order.deficits, order.remaining};
    if (scalar_.draw(feedback) != Outcome::satisfiable) return;
    const Trail& model = scalar_.model();
    rows_.append(model, task_.columns);
    step_.clear();
    step_.record(task_.counted, [&](Lit lit) { return model.is_true(lit); });
    book_step(order);
  }
}

void Worker::fill_by_lanes(Order& order) {
  const double lanes_needed = std::ceil(static_cast<double>(order.models) / survival_);
  const auto sweeps = static_cast<std::uint64_t>(std::ceil(lanes_needed / kLaneCount));
  for (std::uint64_t sweep = 0; sweep < sweeps && tally_.size < order.models; ++sweep) {
    const auto wanted =
        static_cast<std::uint32_t>(std::min<std::uint64_t>(order.models - tally_.size, kLaneCount));
    const auto width =
        static_cast<std::uint32_t>(std::min<double>(std::ceil(wanted / survival_), kLaneCount));
    set_shares(task_.cost.rates(), order.deficits, width, shares_);
    lanes_->sweep(width, shares_);
    lanes_->keep(wanted);
    lanes_->extract(task_.columns, rows_);
    step_.clear();
    lanes_->count(task_.counted, step_.counts);
    step_.size = lanes_->alive().count();
    book_step(order);
  }
}

void Worker::book_step(Order& order) {
  tally_ += step_;
  if (tally_.size == order.models) return;
  const std::span<const double> rates = task_.cost.rates();
  for (std::size_t i = 0; i < rates.size(); ++i) order.deficits[i] += step_.deficit(i, rates[i]);
  order.remaining = std::max(1.0, order.remaining - static_cast<double>(step_.size));
}

}  // namespace tiltsat
