#include "sampling/scalar_sampler.hpp"

namespace tiltsat {
namespace {

// A ranking that has caused this many conflicts in one model is working against the search.
constexpr std::uint64_t kPatience = 30;

}  // namespace

Outcome ScalarSampler::draw(const Feedback& feedback) {
  policy_->score(feedback, random_, scores_);
  const std::span<const Lit> ranked = ranking_.rank(scores_, random_);
  ranked_.clear();
  spread_.propose(random_, ranked_);
  ranked_.insert(ranked_.end(), ranked.begin(), ranked.end());
  const std::uint64_t work_before = solver_.work();
  const Outcome outcome = solver_.solve({.branching = {ranked_, kPatience}});
  work_ += solver_.work() - work_before + 2 * ranked.size() + 50;
  ++draws_;
  if (outcome == Outcome::satisfiable) spread_.record(model());
  return outcome;
}

}  // namespace tiltsat
