#include "solver/search/analyzer.hpp"

#include <algorithm>

#include "solver/search/reduction.hpp"

namespace tiltsat {

const Lesson& Analyzer::learn() {
  if (levels_.size() <= trail_.level()) levels_.resize(trail_.level() + 1);
  resolve_to_first_uip();
  lesson_.involved.clear();
  for (const Lit lit : marked_) lesson_.involved.push_back(lit.var());
  lesson_.glue = count_levels(lesson_.clause);
  minimize();
  clear_marks();

  auto& clause = lesson_.clause;
  lesson_.assertion_level = 0;
  if (clause.size() > 1) {
    const auto deepest = std::ranges::max_element(clause.begin() + 1, clause.end(), {},
                                                  [&](Lit lit) { return trail_.level(lit); });
    std::iter_swap(clause.begin() + 1, deepest);
    lesson_.assertion_level = trail_.level(clause[1]);
  }
  return lesson_;
}

void Analyzer::resolve_to_first_uip() {
  auto& clause = lesson_.clause;
  clause.assign(1, Lit{});
  if (const auto ref = deduction_.clauses().take_conflicting()) reward(*ref);

  std::span<const Lit> resolvent = deduction_.conflict();
  std::uint32_t position = trail_.size();
  std::uint32_t open = 0;
  for (;;) {
    trail_.charge(2 * resolvent.size());
    for (const Lit lit : resolvent) {
      assert(trail_.is_false(lit));
      const std::uint32_t level = trail_.level(lit);
      if (marks_[lit.var()] != Mark::none || level == 0) continue;
      mark(lit, Mark::seen);
      if (level == trail_.level()) {
        ++open;
      } else {
        clause.push_back(lit);
      }
    }
    assert(open > 0);
    while (marks_[trail_[--position].var()] == Mark::none) continue;
    const Lit pivot = trail_[position];
    if (--open == 0) {
      clause[0] = ~pivot;
      return;
    }
    if (trail_.reason(pivot).is_clause()) reward(trail_.reason(pivot).ref());
    resolvent = deduction_.antecedents(pivot, scratch_[0]);
  }
}

void Analyzer::minimize() {
  auto& clause = lesson_.clause;
  const auto redundant = [&](Lit lit) {
    return levels_[trail_.level(lit)].count > 1 && is_redundant(lit, 0);
  };
  clause.erase(std::remove_if(clause.begin() + 1, clause.end(), redundant), clause.end());
}

// Whether the other literals of the clause imply the false literal `lit`.
bool Analyzer::is_redundant(Lit lit, std::uint32_t depth) {
  const std::uint32_t level = trail_.level(lit);
  if (level == 0) return true;
  if (depth > 0 && marks_[lit.var()] != Mark::none) return marks_[lit.var()] != Mark::needed;
  // An implied literal rests on an earlier one of its own level, so the clause must offer one.
  const LevelUse& use = levels_[level];
  if (use.stamp != stamp_ || trail_.position(lit) <= use.earliest) return false;
  if (depth == kMaxDepth || trail_.reason(lit).is_decision()) return false;

  const bool redundant =
      std::ranges::all_of(deduction_.antecedents(~lit, scratch_[depth]),
                          [&](Lit antecedent) { return is_redundant(antecedent, depth + 1); });
  if (depth > 0) mark(lit, redundant ? Mark::redundant : Mark::needed);
  return redundant;
}

std::uint32_t Analyzer::count_levels(std::span<const Lit> lits) {
  ++stamp_;
  std::uint32_t count = 0;
  for (const Lit lit : lits) {
    LevelUse& use = levels_[trail_.level(lit)];
    if (use.stamp != stamp_) {
      use = {stamp_, 0, trail_.position(lit)};
      ++count;
    }
    ++use.count;
    use.earliest = std::min(use.earliest, trail_.position(lit));
  }
  return count;
}

void Analyzer::reward(ClauseRef ref) {
  Clause clause = deduction_.clauses()[ref];
  if (!clause.learned()) return;
  if (clause.glue() > kCoreGlue)
    clause.set_glue(std::min(clause.glue(), count_levels(clause.lits())));
  clause.set_lives(lives_for(clause.glue()));
}

void Analyzer::clear_marks() {
  for (const Lit lit : marked_) marks_[lit.var()] = Mark::none;
  marked_.clear();
}

}  // namespace tiltsat
