#include "solver/propagators/weights.hpp"

#include <optional>
#include <utility>

namespace tiltsat {

WeightPropagator::WeightPropagator(const std::vector<Inequality>& inequalities,
                                   std::uint32_t var_count) {
  Ragged<Occurrence>::Entries entries;
  for (const Inequality& inequality : inequalities) {
    assert(!inequality.terms.empty() && inequality.slack() >= 0);
    for (const auto [lit, weight] : inequality.terms)
      entries.push_back({index(lit), {terms_.size(), weight}});
    terms_.push(inequality.terms);
    initial_slack_.push_back(inequality.slack());
    states_.push_back({initial_slack_.back(), inequality.terms.front().weight});
  }
  occurrences_ = Ragged<Occurrence>::grouped(2 * std::size_t{var_count}, entries);
}

void WeightPropagator::raise_bound(std::uint32_t inequality, Weight amount) {
  initial_slack_[inequality] -= amount;
  states_[inequality].slack -= amount;
  assert(states_[inequality].slack >= 0);
  started_ = false;
}

bool WeightPropagator::propagate(Trail& trail, std::vector<Lit>& conflict) {
  if (!std::exchange(started_, true))
    for (std::uint32_t inequality = 0; inequality < terms_.size(); ++inequality)
      force(inequality, trail);

  // New implications go through the clauses first, whose reasons are shorter.
  for (const std::uint32_t settled = trail.size(); counted_ < settled;) {
    std::optional<std::uint32_t> violated;
    const auto affected = occurrences(~trail[counted_++]);
    trail.charge(1 + 2 * affected.size());
    for (const auto [inequality, weight] : affected) {
      State& state = states_[inequality];
      state.slack -= weight;
      if (state.slack < 0) {
        violated = inequality;
      } else if (state.slack < state.heaviest) {
        force(inequality, trail);
      }
    }
    if (violated) {
      conflict.clear();
      blame(*violated, initial_slack_[*violated], counted_, trail, conflict);
      return false;
    }
  }
  return true;
}

void WeightPropagator::force(std::uint32_t inequality, Trail& trail) const {
  const Weight slack = states_[inequality].slack;
  for (const auto [lit, weight] : terms_[inequality]) {
    if (weight <= slack) break;
    if (trail.is_open(lit)) trail.assign(lit, because(inequality));
  }
}

void WeightPropagator::undo_to(const Trail& trail, std::uint32_t size) {
  while (counted_ > size)
    for (const auto [inequality, weight] : occurrences(~trail[--counted_]))
      states_[inequality].slack += weight;
}

void WeightPropagator::explain(const Trail& trail, Lit implied, std::vector<Lit>& out) const {
  const std::uint32_t inequality = trail.reason(implied).hint();
  const auto occurrence =
      std::ranges::lower_bound(occurrences(implied), inequality, {}, &Occurrence::inequality);
  blame(inequality, initial_slack_[inequality] - occurrence->weight, trail.position(implied), trail,
        out);
}

// Appends literals falsified before a trail position, heaviest first, until they weigh more than is
// affordable.
void WeightPropagator::blame(std::uint32_t inequality, Weight affordable, std::uint32_t before,
                             const Trail& trail, std::vector<Lit>& out) const {
  for (const auto [lit, weight] : terms_[inequality]) {
    if (affordable < 0) break;
    if (!trail.is_false(lit) || trail.position(lit) >= before) continue;
    out.push_back(lit);
    affordable -= weight;
  }
  assert(affordable < 0);
}

}  // namespace tiltsat
