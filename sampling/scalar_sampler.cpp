#include "sampling/scalar_sampler.hpp"

#include <algorithm>

namespace tiltsat {

// Where a random order runs into conflicts, activity order with random signs may be as varied and
// cheaper. Activities take a few models to adapt, so the routes are compared block by block.
void ScalarSampler::choose_route() {
  constexpr std::uint64_t kBlockDraws = 16;
  constexpr std::uint64_t kBlockWork = 100'000'000;
  constexpr std::uint64_t kTrialEvery = 12;
  const Record& block = uses_activity_ ? by_activity_ : by_ranking_;
  if (!scores_.empty() || (block.draws < kBlockDraws && block.work < kBlockWork)) return;
  const bool is_hard = by_ranking_.conflicts > 4 * by_ranking_.draws;
  const bool is_trial = ++blocks_ % kTrialEvery == 0;
  uses_activity_ =
      is_hard && (by_activity_.work_per_draw() < by_ranking_.work_per_draw()) != is_trial;
  (uses_activity_ ? by_activity_ : by_ranking_) = {};
}

void ScalarSampler::rank() {
  const std::span<const Lit> ranked = ranking_.rank(scores_, random_);
  ranked_.clear();
  spread_.propose(random_, ranked_);
  ranked_.insert(ranked_.end(), ranked.begin(), ranked.end());
  choose_route();
  // Every phase must be new, or the search would walk back to the last model.
  for (std::uint32_t v = 1; uses_activity_ && v < model().var_count(); ++v)
    ranked_.emplace_back(Var{v}, random_.coin());
  for (std::size_t i = scores_.size(); !chances_.empty() && i < ranked_.size(); ++i)
    ranked_[i] = Lit{ranked_[i].var(), random_.uniform() >= chances_[index(ranked_[i].var())]};
}

// Where the constraints grant every wish, the order does not matter.
bool ScalarSampler::leap() {
  constexpr std::uint64_t kEnoughToTry = 3;
  if (smooth_draws_ < kEnoughToTry || scores_.empty() || !policy_ || !chances_.empty())
    return false;
  if (solver_.leap(ranking_.signs(scores_, random_))) return true;
  smooth_draws_ = 0;
  return false;
}

Outcome ScalarSampler::draw(const Feedback& feedback, std::uint64_t work_limit) {
  const std::uint64_t work_before = solver_.work();
  const std::uint64_t conflicts_before = solver_.conflicts();
  if (policy_) policy_->score(feedback, random_, scores_);
  Outcome outcome = Outcome::satisfiable;
  if (!leap()) {
    if (policy_) rank();
    outcome = solver_.solve(
        {.branching = {ranked_, uses_activity_ ? 0 : patience_}, .work_limit = work_limit});
    const auto is_granted = [&](Lit lit) { return model().is_true(lit) || model().is_fixed(lit); };
    smooth_draws_ = std::ranges::all_of(ranked_, is_granted) ? smooth_draws_ + 1 : 0;
  }
  Record& record = uses_activity_ ? by_activity_ : by_ranking_;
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
