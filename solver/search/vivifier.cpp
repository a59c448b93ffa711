#include "solver/search/vivifier.hpp"

#include <algorithm>

#include "solver/search/reduction.hpp"

namespace tiltsat {

bool Vivifier::run(std::uint64_t work_limit) {
  const std::uint64_t start = trail_.work();
  for (const Candidate& candidate : schedule()) {
    if (trail_.work() - start > work_limit) break;
    deduction_.clauses()[candidate.ref].mark_vivified();
    shorten(candidate);
    if (shorter_.size() < candidate.lits.size() && !replace(candidate.ref)) return false;
  }
  deduction_.backtrack(0);
  return true;
}

// Frequent literals come first, so that neighbouring candidates share their first decisions.
std::vector<Vivifier::Candidate> Vivifier::schedule() {
  std::vector<Candidate> candidates;
  PerLit<std::uint32_t> counts(2 * std::size_t{trail_.var_count()});
  for (const ClauseRef ref : deduction_.clauses().learned()) {
    const Clause clause = deduction_.clauses()[ref];
    if (clause.glue() > kMiddleGlue || clause.vivified() || clause.garbage()) continue;
    if (clause.lives() == 0) continue;
    candidates.push_back({ref, {clause.lits().begin(), clause.lits().end()}});
    for (const Lit lit : clause.lits()) ++counts[lit];
  }
  const auto more_frequent = [&](Lit a, Lit b) {
    return std::pair{counts[a], a} > std::pair{counts[b], b};
  };
  for (Candidate& candidate : candidates) std::ranges::sort(candidate.lits, more_frequent);
  std::ranges::stable_sort(candidates, [&](const Candidate& a, const Candidate& b) {
    return std::ranges::lexicographical_compare(a.lits, b.lits, more_frequent);
  });
  return candidates;
}

void Vivifier::reuse_decisions(const Candidate& candidate) {
  std::uint32_t level = 0;
  for (const Lit lit : candidate.lits) {
    if (level == trail_.level()) break;
    if (trail_[trail_.end_of(level)] == ~lit) {
      ++level;
    } else if (!trail_.is_false(lit) || trail_.level(lit) > level) {
      break;
    }
  }
  deduction_.backtrack(level);
}

// Leaves in `shorter_` a subset of the candidate that is itself implied.
void Vivifier::shorten(const Candidate& candidate) {
  const auto never = [](Lit) { return false; };
  reuse_decisions(candidate);
  shorter_.clear();
  for (const Lit lit : candidate.lits) {
    if (trail_.is_false(lit)) continue;
    if (trail_.is_true(lit)) {
      if (trail_.level(lit) == 0) break;
      analyzer_.cut(deduction_.antecedents(lit, scratch_), never, shorter_);
      shorter_.push_back(lit);
      return;
    }
    deduction_.decide(~lit);
    if (deduction_.propagate()) continue;
    deduction_.clauses().take_conflicting();
    analyzer_.cut(deduction_.conflict(), never, shorter_);
    deduction_.backtrack(trail_.level() - 1);
    return;
  }
  shorter_ = candidate.lits;
}

bool Vivifier::replace(ClauseRef ref) {
  if (shorter_.empty()) return false;
  if (proof_ != nullptr) proof_->add(shorter_);
  Clause old = deduction_.clauses()[ref];
  old.mark_garbage();
  if (shorter_.size() == 1) {
    deduction_.backtrack(0);
    trail_.assign(shorter_[0], Reason{});
    return deduction_.propagate();
  }
  // Both watches must be open, and the deepest literals free the fewest levels.
  const auto depth = [&](Lit lit) {
    return trail_.is_open(lit) ? trail_.level() + 1 : trail_.level(lit);
  };
  std::ranges::sort(shorter_, std::greater{}, [&](Lit lit) { return std::pair{depth(lit), lit}; });
  deduction_.backtrack(depth(shorter_[1]) - 1);
  const auto glue = std::min(old.glue(), static_cast<std::uint32_t>(shorter_.size()));
  const Reason added = deduction_.clauses().add(shorter_, glue);
  if (added.is_clause()) deduction_.clauses()[added.ref()].mark_vivified();
  return true;
}

}  // namespace tiltsat
