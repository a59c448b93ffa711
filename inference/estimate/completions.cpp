#include "inference/estimate/completions.hpp"

namespace tiltsat {
namespace {

constexpr std::uint64_t kMostWorkPerLane = 1'000'000'000;
constexpr std::size_t kMostRemembered = 1 << 22;

}  // namespace

Completions::Completions(const Proposal& proposal) : proposal_{proposal} {
  for (std::size_t i = 0; i < proposal.counted_steps; ++i)
    counted_.push_back(proposal.plan.steps[i].lit);
  for (const Side& side : proposal.space.coins.items())
    if (!side.lit.negated()) sides_.push_back(side.lit);
}

template <class Ask, class Use>
void Completions::for_each_lane(const Batch& batch, std::span<const Lit> columns, Memo& memo,
                                Ask ask, Use use) {
  if (memo.size() > kMostRemembered) memo.clear();
  ModelRows rows{columns.size()};
  batch.extract(columns, rows);
  lookups_ += rows.size();
  std::size_t row = 0;
  for_each_set_bit(batch.alive().words, [&](std::size_t lane) {
    const auto [entry, is_new] = memo.try_emplace(hash_of(rows[row++]));
    if (is_new && !has_failed_) entry->second = ask(static_cast<std::uint32_t>(lane));
    use(lane, entry->second);
  });
}

std::span<const Lit> Completions::values_in(const Batch& batch, std::uint32_t lane,
                                            std::span<const Lit> columns) {
  values_.clear();
  for (const Lit lit : columns) values_.push_back(lit ^ !batch.is_true(lit, lane));
  return values_;
}

const Trail* Completions::complete(const Batch& batch, std::uint32_t lane) {
  if (!solver_) solver_ = proposal_.make_checker();
  const Outcome outcome = solver_->solve(
      {.assumptions = values_in(batch, lane, counted_), .work_limit = kMostWorkPerLane});
  has_failed_ |= outcome == Outcome::unknown;
  return outcome == Outcome::satisfiable ? &solver_->trail() : nullptr;
}

Mask Completions::completable(Batch& batch, const Mask& lanes) {
  Mask result;
  batch.set_alive(lanes);
  for_each_lane(
      batch, counted_, has_model_,
      [&](std::uint32_t lane) { return complete(batch, lane) != nullptr ? 1.0F : 0.0F; },
      [&](std::size_t lane, float found) {
        result.words[lane / 64] |= static_cast<std::uint64_t>(found) << lane % 64;
      });
  return result;
}

void Completions::share_out(const Batch& batch, LaneValues& log_weights) {
  if (!counter_) {
    Counter::Request request = proposal_.space.counting({});
    request.recorded.assign(request.recorded.size(), false);
    request.expected_work = kMostWorkPerLane;
    counter_.emplace(std::move(request));
  }
  const auto count = [&](std::uint32_t lane) {
    const auto found =
        counter_->log_count(values_in(batch, lane, sides_), counter_->work() + kMostWorkPerLane);
    has_failed_ |= !found;
    return static_cast<float>(found.value_or(0));
  };
  for_each_lane(batch, sides_, log_counts_, count, [&](std::size_t lane, float log_count) {
    log_weights.set(lane, log_weights.get(lane) - log_count);
  });
  // Its cache is only a short cut.
  if (counter_->circuit().work() > 10 * kMostRemembered) {
    lookups_ += counter_->work() / 10;
    counter_.reset();
  }
}

std::uint64_t Completions::work() const {
  return 10 * lookups_ + (solver_ ? solver_->work() : 0) + (counter_ ? counter_->work() : 0);
}

}  // namespace tiltsat
