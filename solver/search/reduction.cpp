#include "solver/search/reduction.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace tiltsat {

void retire_learned(Deduction& deduction) {
  ClauseStore& clauses = deduction.clauses();
  std::vector<ClauseRef> idle;
  for (const ClauseRef ref : clauses.learned()) {
    Clause clause = clauses[ref];
    if (clause.lives() > 0) {
      clause.set_lives(clause.lives() - 1);
    } else if (clause.glue() > kCoreGlue && !clauses.is_reason(ref, deduction.trail())) {
      idle.push_back(ref);
    }
  }
  std::ranges::stable_sort(idle, std::greater{}, [&](ClauseRef ref) {
    return std::pair{clauses[ref].glue(), clauses[ref].size()};
  });
  idle.resize(idle.size() * 3 / 4);
  for (const ClauseRef ref : idle) clauses[ref].mark_garbage();
}

}  // namespace tiltsat
