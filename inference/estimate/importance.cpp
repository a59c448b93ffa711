#include "inference/estimate/importance.hpp"

#include <algorithm>
#include <cmath>

#include "solver/turns.hpp"

namespace tiltsat {
namespace {

constexpr int kMostRounds = 16;
constexpr std::uint64_t kSweepsPerRound = 32;

double effective_size(std::span<const float> log_weights, float reference, float power) {
  double sum = 0;
  double squares = 0;
  for (const float log_weight : log_weights) {
    const double weight = std::exp(power * (log_weight - reference));
    sum += weight;
    squares += weight * weight;
  }
  return sum > 0 ? sum * sum / squares : 0;
}

void add_batch(const WeightedLanes& lanes, std::span<const double> weights, Sums& sums) {
  double batch = 0;
  for (std::size_t lane = 0; lane < kLaneCount; ++lane) {
    const double weight = lanes.weight(lane);
    batch += weight;
    sums.lane_squares += weight * weight;
    sums.heaviest = std::max(sums.heaviest, weight);
  }
  sums.lanes += kLaneCount;
  sums.weight += batch;
  sums.batch_squares += batch * batch;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    sums.per_lit[i].weight += weights[i];
    sums.per_lit[i].squares += weights[i] * weights[i];
    sums.per_lit[i].products += weights[i] * batch;
  }
}

}  // namespace

double Sums::variance(std::size_t lit) const {
  const double share = mean(lit);
  const OfLit& of = per_lit[lit];
  return std::max(0.0, of.squares - 2 * share * of.products + share * share * batch_squares) /
         (weight * weight);
}

Sums& Sums::operator+=(const Sums& other) {
  for (std::size_t i = 0; i < per_lit.size(); ++i) {
    per_lit[i].weight += other.per_lit[i].weight;
    per_lit[i].squares += other.per_lit[i].squares;
    per_lit[i].products += other.per_lit[i].products;
  }
  lanes += other.lanes;
  weight += other.weight;
  batch_squares += other.batch_squares;
  lane_squares += other.lane_squares;
  heaviest = std::max(heaviest, other.heaviest);
  return *this;
}

Importance::Importance(const Space& space, std::vector<Lit> given, std::uint64_t seed,
                       std::uint32_t threads)
    : proposal_{space, std::move(given)} {
  Random random{seed};
  while (has_models() && workers_.size() < threads)
    workers_.push_back(std::make_unique<WeightedLanes>(proposal_, random.bits()));
}

void Importance::adapt(const PerLit<double>& log_weights, std::uint64_t work_limit) {
  if (is_faithful()) return reweigh(log_weights);
  const std::vector<double> own =
      own_chances(proposal_.plan, proposal_.definitions, proposal_.space, log_weights);
  // Rare values may turn out to explain the evidence, so the first rounds try them often. In the
  // end each still comes up about once in a few lanes, which costs little and exposes an oversight.
  double floor = learned_.empty() ? 0.25 : 0;
  const auto inputs = std::ranges::count_if(proposal_.plan.steps, &LanePlan::Step::is_input);
  const double last_floor = std::min(0.02, 0.5 / static_cast<double>(inputs + 1));
  if (learned_.empty()) learned_ = own;

  const std::uint64_t start = work();
  double best = 0;
  int rounds_without_gain = 0;
  for (int round = 0; round < kMostRounds && rounds_without_gain < 2; ++round, floor /= 3) {
    if (work() - start > work_limit || proposal_.space.interrupt.raised() || has_failed()) break;
    use_chances(std::max(floor, last_floor), log_weights);
    revive(8U << std::min(round, 8), work_limit / kMostRounds);
    const std::vector<float> surveyed = survey(kSweepsPerRound);
    if (!surveyed.empty()) learn_chances(surveyed, kSweepsPerRound, own);
    const bool gains =
        floor > last_floor || surveyed.empty() || efficiency_ < 0.01 || efficiency_ > 1.1 * best;
    rounds_without_gain = gains ? 0 : rounds_without_gain + 1;
    best = std::max(best, efficiency_);
  }
  use_chances(last_floor, log_weights);
  reweigh(log_weights);
}

void Importance::use_chances(double floor, const PerLit<double>& log_weights) {
  for (std::size_t i = 0; i < learned_.size(); ++i)
    proposal_.chances[i] =
        std::isnan(learned_[i]) ? 0.5 : std::clamp(learned_[i], floor, 1 - floor);
  workers_.front()->prepare(log_weights);
}

void Importance::reweigh(const PerLit<double>& log_weights) {
  for (const auto& worker : workers_) worker->prepare(log_weights);
  survey(is_faithful() ? 1 : kSweepsPerRound);
}

// Replays dead lanes through the solver, whose clauses keep later ones alive.
void Importance::revive(std::uint32_t replays, std::uint64_t work_limit) {
  WeightedLanes& worker = *workers_.front();
  Solver& solver = *proposal_.solver;
  const std::uint64_t start = work();
  while (replays > 0 && work() - start < work_limit && !proposal_.without_loops) {
    worker.sweep();
    if (worker.whole().count() >= kLaneCount - kLaneCount / 32) return;
    for (std::uint32_t lane = 0; lane < kLaneCount && replays > 0 && work() - start < work_limit;
         ++lane) {
      if (test_bit(worker.whole().words, lane)) continue;
      replays = proposal_.coach->replay(worker.lanes(), lane, work_limit) ? replays - 1 : 0;
    }
    solver.settle();
    proposal_.coach->update(proposal_.plan);
  }
}

// The log weights of the live lanes of some sweeps.
std::vector<float> Importance::survey(std::uint64_t sweeps) {
  WeightedLanes& worker = *workers_.front();
  const std::uint64_t start = worker.work();
  std::vector<float> log_weights;
  for (std::uint64_t done = 0; done < sweeps && !proposal_.space.interrupt.raised(); ++done) {
    worker.sweep();
    for_each_set_bit(worker.lanes().alive().words,
                     [&](std::size_t lane) { log_weights.push_back(worker.log_weight(lane)); });
  }
  work_per_sweep_ = 1 + (worker.work() - start) / sweeps;
  reference_ = log_weights.empty() ? 0 : std::ranges::max(log_weights);
  efficiency_ =
      effective_size(log_weights, reference_, 1) / static_cast<double>(sweeps * kLaneCount);
  return log_weights;
}

void Importance::learn_chances(std::span<const float> surveyed, std::uint64_t sweeps,
                               std::span<const double> own) {
  // Flattened weights stand for a distribution on the way, of which there are enough samples.
  float power = 1;
  while (effective_size(surveyed, reference_, power) < static_cast<double>(surveyed.size()) / 16)
    power *= 0.7F;

  WeightedLanes& worker = *workers_.front();
  std::vector<double> open(proposal_.counted_steps);
  std::vector<double> taken(open.size());
  Sums sums{0};
  for (std::uint64_t done = 0; done < sweeps && !proposal_.space.interrupt.raised(); ++done) {
    worker.sweep();
    worker.exponentiate(reference_, power, 1);
    worker.add_openings(open, taken);
    add_batch(worker, {}, sums);
  }
  // Noise in thousands of chances would add up, so one leaves its own odds only for clear cause.
  for (std::size_t i = 0; i < open.size(); ++i) {
    if (!(open[i] > 0)) continue;
    const double size = sums.effective_size() * open[i] / sums.weight;
    const double share = taken[i] / open[i];
    const double spread = std::max(share * (1 - share), own[i] * (1 - own[i]));
    const bool differs = (share - own[i]) * (share - own[i]) * size > 9 * spread;
    learned_[i] = differs ? (share * size + 2 * proposal_.chances[i]) / (size + 2) : own[i];
  }
}

WeightedLanes& Importance::sweep() {
  workers_.front()->sweep();
  workers_.front()->exponentiate(reference_);
  return *workers_.front();
}

Sums Importance::count(std::span<const Lit> lits, std::uint64_t sweeps) {
  std::vector<Sums> parts(workers_.size(), Sums{lits.size()});
  run_side_by_side(static_cast<std::uint32_t>(workers_.size()), [&](std::uint32_t k) {
    WeightedLanes& worker = *workers_[k];
    std::vector<double> weights(lits.size());
    for (std::uint64_t done = k; done < sweeps && !proposal_.space.interrupt.raised();
         done += workers_.size()) {
      worker.sweep();
      worker.exponentiate(reference_);
      worker.weigh(lits, weights);
      // An interrupt may have cut the solver's answer for a lane short.
      if (!worker.completions().has_failed()) add_batch(worker, weights, parts[k]);
    }
  });
  for (std::size_t k = 1; k < parts.size(); ++k) parts.front() += parts[k];
  return parts.front();
}

Circuit Importance::record(std::span<const Lit> lits, std::uint64_t sweeps) {
  Circuit sample;
  ModelRows rows{lits.size()};
  std::vector<Lit> true_lits;
  for (std::uint64_t done = 0; done < sweeps && !proposal_.space.interrupt.raised(); ++done) {
    const WeightedLanes& worker = sweep();
    rows.clear();
    worker.lanes().extract(lits, rows);
    std::size_t row = 0;
    for_each_set_bit(worker.lanes().alive().words, [&](std::size_t lane) {
      true_lits.clear();
      for_each_set_bit(rows[row++], [&](std::size_t i) { true_lits.push_back(lits[i]); });
      sample.add_branch(true_lits, {}, worker.log_weight(lane));
    });
  }
  sample.add_node(Tier::counted);
  return sample;
}

std::uint64_t Importance::work() const {
  std::uint64_t total = proposal_.solver->work();
  for (const auto& worker : workers_) total += worker->work();
  return total;
}

bool Importance::has_failed() const {
  return std::ranges::any_of(workers_,
                             [](const auto& worker) { return worker->completions().has_failed(); });
}

}  // namespace tiltsat
