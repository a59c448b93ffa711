#include "relaxations/maxsat/weighted_walk.hpp"

#include <array>
#include <cmath>

namespace tiltsat {

WeightedWalk::WeightedWalk(Incumbent& best)
    : best_{best},
      cnf_{best.cnf()},
      random_{best.options().seed},
      clauses_(cnf_.hard().size() + cnf_.soft().size()),
      variables_(cnf_.variables() + 1),
      downhill_{variables_.size()},
      false_hard_{cnf_.hard().size()},
      false_soft_{clauses_.size()},
      changed_{variables_.size()} {
  Ragged<std::uint32_t>::Entries entries;
  for (std::uint32_t c = 0; c < clauses_.size(); ++c)
    for (const Lit lit : lits_of(c)) entries.emplace_back(index(lit), c);
  occurrences_ = Ragged<std::uint32_t>::grouped(2 * variables_.size(), entries);

  // Fine enough to tell weights apart; the mean soft clause gets as much as a hard one.
  constexpr Confidence kMeanStep = 1024;
  steps_.assign(cnf_.hard().size(), kMeanStep);
  for (const Penalty weight : cnf_.weights())
    steps_.push_back(std::max<Confidence>(
        1, std::llround(kMeanStep * static_cast<double>(weight) / cnf_.mean_weight())));
}

void WeightedWalk::restart(const Assignment& values) {
  // For an optimum that slow drift finds, for a rugged one, and for nearly all clauses being true.
  constexpr std::array kTemperaments{Temperament{1000, 1, kNever}, Temperament{100, 8, 1},
                                     Temperament{1, 64, 3}};
  temperament_ = kTemperaments[restarts_++ % kTemperaments.size()];
  raises_ = 0;
  kept_ = values_ = values;
  for (SparseSet* set : {&downhill_, &false_hard_, &false_soft_, &changed_}) set->clear();
  raised_.clear();
  std::ranges::fill(variables_, Variable{});
  cost_ = cnf_.unavoidable();
  for (std::uint32_t c = 0; c < clauses_.size(); ++c) {
    Clause& clause = clauses_[c] = {};
    for (const Lit lit : lits_of(c)) {
      if (!holds(lit, values_)) continue;
      ++clause.true_count;
      clause.true_vars ^= index(lit.var());
    }
    if (clause.true_count == 0) mark_false(c);
    add_confidence(c, base_of(c));
  }
}

std::uint64_t WeightedWalk::run(std::uint64_t budget) {
  work_ = 0;
  kept_cost_ = best_.cost();
  keep_if_best();
  while (work_ < budget && kept_cost_ > best_.lower_bound() && !best_.is_final()) {
    const std::optional<Var> downhill = pick_downhill();
    if (!downhill) adapt_confidences();
    flip(downhill ? *downhill : pick_in_false_clause());
    keep_if_best();
  }
  if (kept_cost_ < best_.cost()) best_.offer(kept_);
  return work_;
}

bool WeightedWalk::is_better(Var a, Var b) const {
  const Variable& first = variables_[a];
  const Variable& second = variables_[b];
  return first.gain != second.gain ? first.gain > second.gain
                                   : first.flipped_at < second.flipped_at;
}

// Never the one that was flipped last.
std::optional<Var> WeightedWalk::pick_downhill() {
  constexpr std::size_t kMostCandidates = 32;
  const auto all = downhill_.items();
  std::optional<Var> chosen;
  for (std::size_t i = 0; i < std::min(all.size(), kMostCandidates); ++i) {
    const Var var{all.size() > kMostCandidates ? downhill_.any(random_) : all[i]};
    if (variables_[var].flipped_at < flips_ && (!chosen || is_better(var, *chosen))) chosen = var;
    ++work_;
  }
  return chosen;
}

Var WeightedWalk::pick_in_false_clause() {
  constexpr std::uint64_t kNoisePeriod = 50;
  const auto lits = lits_of((false_hard_.empty() ? false_soft_ : false_hard_).any(random_));
  if (random_.below(kNoisePeriod) == 0) return lits[random_.below(lits.size())].var();
  Var chosen = lits[0].var();
  for (const Lit lit : lits.subspan(1))
    if (is_better(lit.var(), chosen)) chosen = lit.var();
  return chosen;
}

// Soft clauses gain only while the hard ones hold, which keeps the walk near feasibility.
void WeightedWalk::adapt_confidences() {
  for (const std::uint32_t c : false_hard_.items()) add_confidence(c, base_of(c));
  if (!false_hard_.empty()) return;
  const std::size_t false_count = false_soft_.items().size();
  for (std::size_t i = 0; i < std::min(temperament_.raises, false_count); ++i, ++raises_) {
    const std::uint32_t c =
        false_count > temperament_.raises ? false_soft_.any(random_) : false_soft_.items()[i];
    if (clauses_[c].confidence == base_of(c)) raised_.push_back(c);
    add_confidence(c, steps_[c]);
  }
  if (raises_ / false_count < temperament_.raises_per_decay) return;
  raises_ = 0;
  std::erase_if(raised_, [&](std::uint32_t c) {
    add_confidence(c, -steps_[c]);
    return clauses_[c].confidence == base_of(c);
  });
}

void WeightedWalk::add_confidence(std::uint32_t c, Confidence amount) {
  Clause& clause = clauses_[c];
  clause.confidence += amount;
  ++work_;
  if (clause.true_count == 1) add_gain(Var{clause.true_vars}, -amount);
  if (clause.true_count == 0)
    for (const Lit lit : lits_of(c)) add_gain(lit.var(), amount);
}

void WeightedWalk::flip(Var var) {
  const Lit now_true{var, values_[var] != 0};
  values_[var] ^= 1;
  changed_.insert(index(var));
  variables_[var].flipped_at = ++flips_;
  add_gain(var, -2 * variables_[var].gain);
  const auto add_to_others = [&](std::uint32_t c, Confidence amount) {
    for (const Lit lit : lits_of(c))
      if (lit.var() != var) add_gain(lit.var(), amount);
  };
  for (const std::uint32_t c : occurrences_[index(now_true)]) {
    Clause& clause = clauses_[c];
    if (clause.true_count == 1) add_gain(Var{clause.true_vars}, clause.confidence);
    clause.true_vars ^= index(var);
    if (clause.true_count++ > 0) continue;
    add_to_others(c, -clause.confidence);
    mark_true(c);
  }
  for (const std::uint32_t c : occurrences_[index(~now_true)]) {
    Clause& clause = clauses_[c];
    clause.true_vars ^= index(var);
    if (--clause.true_count == 1) add_gain(Var{clause.true_vars}, -clause.confidence);
    if (clause.true_count > 0) continue;
    add_to_others(c, clause.confidence);
    mark_false(c);
  }
  work_ += occurrences_[index(now_true)].size() + occurrences_[index(~now_true)].size();
}

void WeightedWalk::add_gain(Var var, Confidence amount) {
  Confidence& gain = variables_[var].gain;
  const bool was_downhill = gain > 0;
  gain += amount;
  ++work_;
  if ((gain > 0) == was_downhill) return;
  if (was_downhill) return downhill_.erase(index(var));
  downhill_.insert(index(var));
}

void WeightedWalk::mark_false(std::uint32_t c) {
  if (is_hard(c)) return false_hard_.insert(c);
  false_soft_.insert(c);
  cost_ += cnf_.weights()[c - cnf_.hard().size()];
}

void WeightedWalk::mark_true(std::uint32_t c) {
  if (is_hard(c)) return false_hard_.erase(c);
  false_soft_.erase(c);
  cost_ -= cnf_.weights()[c - cnf_.hard().size()];
}

void WeightedWalk::keep_if_best() {
  if (cost_ >= kept_cost_ || !false_hard_.empty()) return;
  kept_cost_ = cost_;
  for (const std::uint32_t var : changed_.items()) kept_[Var{var}] = values_[Var{var}];
  changed_.clear();
}

}  // namespace tiltsat
