#include "sampling/crew.hpp"

#include <algorithm>
#include <cmath>

#include "solver/turns.hpp"

namespace tiltsat {
namespace {

constexpr std::uint64_t kMostModelsPerOrder = 64 * std::uint64_t{kLaneCount};
// The last models before a horizon come from one thread, which sees every count.
constexpr std::uint64_t kSoloTail = 32;

}  // namespace

Crew::Crew(const Task& task, std::vector<std::unique_ptr<Worker>> workers,
           std::optional<TrainedLanes> lanes, Tally so_far, const Interrupt& interrupt)
    : task_{task},
      workers_{std::move(workers)},
      lanes_{std::move(lanes)},
      interrupt_{interrupt},
      orders_(workers_.size()),
      tally_{std::move(so_far)} {
  if (!lanes_) return;
  for (const auto& worker : workers_) worker->use_lanes(*lanes_);
}

Verdict Crew::draw(StopRule& rule, const Delivery& deliver) {
  for (Order& order : orders_) order.models = 0;
  ordered_ = 0;
  Verdict verdict = Verdict::go_on;
  const auto meet = [&](std::uint32_t k) {
    if (orders_[k].models > 0) {
      ordered_ -= orders_[k].models;
      tally_ += workers_[k]->tally();
      deliver(*workers_[k], orders_[k].on_lanes);
      verdict = rule.judge(tally_);
    }
    if (verdict != Verdict::go_on || interrupt_.raised()) return false;
    write_order(k, rule.horizon());
    return true;
  };
  const auto work = [&](std::uint32_t k) {
    if (orders_[k].models > 0) workers_[k]->fill(orders_[k]);
  };
  take_turns(static_cast<std::uint32_t>(workers_.size()), meet, work);
  return verdict;
}

void Crew::write_order(std::uint32_t worker, std::uint64_t horizon) {
  Order& order = orders_[worker];
  const std::uint64_t open = horizon - tally_.size - ordered_;
  const std::uint64_t solo_tail = workers_.size() > 1 && !task_.parameters.empty() ? kSoloTail : 0;
  const bool solo = workers_.size() == 1 || open <= solo_tail;
  // Quotas that lean against the constraints can kill every lane, and nothing would then change.
  const bool barren = order.models > 0 && workers_[worker]->tally().size == 0;
  order.models = 0;
  if (solo && ordered_ > 0) return;

  // Lanes supply the bulk; the solver corrects what they leave, and takes over if they drift off.
  const std::uint64_t tail = scalar_tail();
  order.on_lanes = lanes_ && !barren && open > tail && worst_deficit() <= 4 * lanes_->drift + 16;
  std::uint64_t models = 1;
  if (order.on_lanes) {
    const std::uint64_t sweeps = std::max<std::uint64_t>(kWorkPerTurn / lanes_->work, 1);
    const double survivors = static_cast<double>(sweeps * kLaneCount) * lanes_->survival;
    models = std::min(open - tail, static_cast<std::uint64_t>(std::ceil(survivors)));
  } else if (!solo) {
    models = kWorkPerTurn / std::max<std::uint64_t>(workers_[worker]->scalar_work(), 1);
    models =
        std::clamp<std::uint64_t>(models, 1, 1 + std::min(open / 4, tally_.size) / workers_.size());
  }
  order.models = std::min({models, kMostModelsPerOrder, solo ? open : open - solo_tail});
  ordered_ += order.models;

  const double share = solo ? 1 : 1 / static_cast<double>(workers_.size());
  order.remaining = std::max(1.0, share * static_cast<double>(open));
  const std::span<const double> rates = task_.cost.rates();
  order.deficits.resize(rates.size());
  for (std::size_t i = 0; i < rates.size(); ++i)
    order.deficits[i] = share * tally_.deficit(i, rates[i]);
}

std::uint64_t Crew::scalar_tail() const {
  if (!lanes_ || lanes_->drift < 1) return 0;
  return static_cast<std::uint64_t>(TrainedLanes::kModelsPerDrift * lanes_->drift);
}

double Crew::worst_deficit() const {
  const std::span<const double> rates = task_.cost.rates();
  double worst = 0;
  for (std::size_t i = 0; i < rates.size(); ++i)
    worst = std::max(worst, std::abs(tally_.deficit(i, rates[i])));
  return worst;
}

std::uint64_t Crew::conflicts() const {
  std::uint64_t total = 0;
  for (const auto& worker : workers_) total += worker->solver().conflicts();
  return total;
}

}  // namespace tiltsat
