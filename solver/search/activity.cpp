#include "solver/search/activity.hpp"

namespace tiltsat {

void Activity::grow(std::uint32_t var_count) {
  const auto known = static_cast<std::uint32_t>(scores_.size());
  scores_.resize(var_count, 0);
  slots_.resize(var_count, kAbsent);
  for (std::uint32_t v = known; v < var_count; ++v) insert(Var{v});
}

void Activity::bump(std::span<const Var> vars, double decay) {
  for (const Var var : vars) {
    scores_[var] += reward_;
    if (slots_[var] != kAbsent) sift_up(var, slots_[var]);
  }
  reward_ /= decay;
  constexpr double kRescaleAt = 1e150;
  if (reward_ < kRescaleAt) return;
  for (double& score : scores_) score /= kRescaleAt;
  reward_ /= kRescaleAt;
}

Var Activity::most_active_open(const Trail& trail) {
  assert(!trail.complete());
  while (!trail.is_open(Lit{heap_.front()})) pop();
  return heap_.front();
}

void Activity::insert(Var var) {
  heap_.push_back(var);
  sift_up(var, static_cast<std::uint32_t>(heap_.size() - 1));
}

void Activity::pop() {
  slots_[heap_.front()] = kAbsent;
  const Var last = heap_.back();
  heap_.pop_back();
  if (heap_.empty()) return;
  const auto size = static_cast<std::uint32_t>(heap_.size());
  std::uint32_t slot = 0;
  for (std::uint32_t child = 1; child < size; child = 2 * slot + 1) {
    if (child + 1 < size) child += scores_[heap_[child + 1]] > scores_[heap_[child]] ? 1 : 0;
    if (scores_[heap_[child]] <= scores_[last]) break;
    place(heap_[child], slot);
    slot = child;
  }
  place(last, slot);
}

void Activity::sift_up(Var var, std::uint32_t slot) {
  while (slot > 0) {
    const std::uint32_t parent = (slot - 1) / 2;
    if (scores_[heap_[parent]] >= scores_[var]) break;
    place(heap_[parent], slot);
    slot = parent;
  }
  place(var, slot);
}

}  // namespace tiltsat
