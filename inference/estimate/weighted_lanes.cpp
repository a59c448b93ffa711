#include "inference/estimate/weighted_lanes.hpp"

#include <algorithm>
#include <cmath>

#include "inference/count/measure.hpp"
#include "solver/lanes/values.hpp"

namespace tiltsat {

WeightedLanes::WeightedLanes(const Proposal& proposal, std::uint64_t seed)
    : proposal_{proposal},
      lanes_{proposal.plan, seed},
      completions_{proposal},
      open_(proposal.is_faithful ? 0 : proposal.counted_steps) {}

void WeightedLanes::prepare(const PerLit<double>& log_weights) {
  charges_.clear();
  forbidden_.clear();
  const LanePlan& plan = proposal_.plan;
  for (std::uint32_t i = 0; i < open_.size(); ++i) {
    const Lit lit = plan.steps[i].lit;
    for (const Lit value : {lit, ~lit})
      if (log_weights[value] == kImpossible) forbidden_.push_back(value);
    const double difference = log_weights[lit] - log_weights[~lit];
    Charge charge{i, std::isfinite(difference) ? static_cast<float>(difference) : 0, 0, 0};
    if (const double chance = proposal_.chances[i];
        plan.steps[i].is_input() && chance > 0 && chance < 1) {
      charge.if_taken = static_cast<float>(-std::log(chance));
      charge.if_declined = static_cast<float>(-std::log1p(-chance));
    }
    if (charge.if_true != 0 || charge.if_declined != 0) charges_.push_back(charge);
  }
  const auto inputs = std::ranges::count_if(plan.steps, &LanePlan::Step::is_input);
  sweep_work_ = plan.work() + 30 * inputs + 50 * charges_.size() + (open_.empty() ? 0 : 2000);
}

void WeightedLanes::sweep() {
  using P = Pack<16>;
  work_ += sweep_work_;
  const P candidates = lanes_.propose(proposal_.chances, open_);
  whole_ = proposal_.without_loops ? Mask{} : lanes_.alive();
  if (proposal_.is_faithful) return;

  P alive = whole_;
  if (const P doubtful = candidates & ~alive;
      doubtful.any() && (proposal_.space.projection || proposal_.without_loops))
    alive |= completions_.completable(lanes_, doubtful.mask());
  for (const Lit lit : forbidden_) alive &= ~lanes_of<P>(lit, lanes_.values());
  lanes_.set_alive(alive.mask());
  add_charges();
  if (proposal_.space.shares) completions_.share_out(lanes_, log_weights_);
}

void WeightedLanes::add_charges() {
  log_weights_.clear();
  dispatch(widest_vectors(), [&]<class P>() {
    const P alive = lanes_.alive();
    const auto add = [&](const P& lanes, float amount) {
      if (std::abs(amount) > 1e-6F && lanes.any()) log_weights_.add(lanes.mask(), amount);
    };
    // Relative to a step that is open and declined, so that one that follows its weights is free.
    for (const Charge& charge : charges_) {
      const P holds = lanes_of<P>(proposal_.plan.steps[charge.step].lit, lanes_.values());
      const P open = open_[charge.step];
      add(alive & open & holds, charge.if_true + charge.if_taken - charge.if_declined);
      add(alive & ~open & holds, charge.if_true - charge.if_declined);
      add(alive & ~open & ~holds, -charge.if_declined);
    }
  });
}

void WeightedLanes::exponentiate(float reference, float power, float ceiling) {
  weights_.clear();
  if (proposal_.is_faithful) return weights_.add(lanes_.alive(), 1);
  for_each_set_bit(lanes_.alive().words, [&](std::size_t lane) {
    weights_.set(lane, std::min(std::exp(power * (log_weights_.get(lane) - reference)), ceiling));
  });
}

void WeightedLanes::weigh(std::span<const Lit> lits, std::span<double> sums) const {
  dispatch(widest_vectors(), [&]<class P>() {
    for (std::size_t i = 0; i < lits.size(); ++i) {
      const P holds = lanes_of<P>(lits[i], lanes_.values());
      sums[i] = proposal_.is_faithful ? holds.count() : weights_.sum(holds.mask());
    }
  });
}

void WeightedLanes::add_openings(std::span<double> open, std::span<double> taken) const {
  dispatch(widest_vectors(), [&]<class P>() {
    for (std::size_t i = 0; i < open_.size(); ++i) {
      const LanePlan::Step& step = proposal_.plan.steps[i];
      if (!step.is_input()) continue;
      open[i] += weights_.sum(open_[i]);
      taken[i] += weights_.sum((lanes_of<P>(step.lit, lanes_.values()) & open_[i]).mask());
    }
  });
}

}  // namespace tiltsat
