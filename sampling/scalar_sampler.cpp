#include "sampling/scalar_sampler.hpp"

namespace tiltsat {
namespace {

// A ranking that has caused this many conflicts in one model is working against the search.
constexpr std::uint64_t kPatience = 30;

}  // namespace

// Where a random order mostly ends in conflicts, activity order with random signs may be as varied
// and cheaper. The cheaper route so far is taken, and the other one now and then.
bool ScalarSampler::prefers_activity() const {
  constexpr std::uint64_t kTrialEvery = 16;
  if (!scores_.empty() || by_ranking_.draws < 4 || by_ranking_.conflicts < 4 * by_ranking_.draws)
    return false;
  const bool is_trial = (by_ranking_.draws + by_activity_.draws) % kTrialEvery == 0;
  return (by_activity_.work_per_draw() < by_ranking_.work_per_draw()) != is_trial;
}

Outcome ScalarSampler::draw(const Feedback& feedback, std::uint64_t work_limit) {
  policy_->score(feedback, random_, scores_);
  const std::span<const Lit> ranked = ranking_.rank(scores_, random_);
  ranked_.clear();
  spread_.propose(random_, ranked_);
  ranked_.insert(ranked_.end(), ranked.begin(), ranked.end());
  const bool by_activity = prefers_activity();
  // Every phase must be new, or the search would walk back to the last model.
  for (std::uint32_t v = 1; by_activity && v < model().var_count(); ++v)
    ranked_.emplace_back(Var{v}, random_.coin());

  const std::uint64_t work_before = solver_.work();
  const std::uint64_t conflicts_before = solver_.conflicts();
  const Outcome outcome = solver_.solve(
      {.branching = {ranked_, by_activity ? 0 : kPatience}, .work_limit = work_limit});
  Record& record = by_activity ? by_activity_ : by_ranking_;
  record.work += solver_.work() - work_before + 2 * ranked_.size() + 50;
  record.conflicts += solver_.conflicts() - conflicts_before;
  ++record.draws;
  if (outcome == Outcome::satisfiable) spread_.record(model());
  return outcome;
}

bool ScalarSampler::gauge(std::span<const double> rates, std::span<const double> weights) {
  constexpr std::uint64_t kMostWork = 100'000'000;
  const std::vector<double> no_deficits(rates.size());
  for (int model = 0; model < 4; ++model)
    if (draw({rates, weights, no_deficits, 1}, kMostWork) != Outcome::satisfiable) return false;
  return true;
}

}  // namespace tiltsat
