#include "solver/search/clause_store.hpp"

#include <algorithm>
#include <array>
#include <new>

namespace tiltsat {
namespace {

// An unwatched literal that is not false, or null.
inline Lit* find_new_watch(Clause clause, const Trail& trail) {
  Lit* const lits = clause.lits().data();
  const std::uint32_t size = clause.size();
  const std::uint32_t resume = clause.resume();
  std::uint32_t at = resume;
  while (at < size && trail.is_false(lits[at])) ++at;
  if (at == size) {
    at = 2;
    while (at < resume && trail.is_false(lits[at])) ++at;
    if (at == resume) return nullptr;
  }
  clause.set_resume(at);
  return lits + at;
}

}  // namespace

Reason ClauseStore::add(std::span<const Lit> lits, std::uint32_t glue) {
  assert(lits.size() >= 2);
  if (lits.size() == 2) {
    watches_[lits[0]].push_back({lits[1], kBinary});
    watches_[lits[1]].push_back({lits[0], kBinary});
    return Reason::binary(lits[1]);
  }
  if (arena_.size() + lits.size() >= static_cast<std::uint32_t>(kBinary)) throw std::bad_alloc{};
  const ClauseRef ref{static_cast<std::uint32_t>(arena_.size())};
  arena_.push_back(Lit::from_code(static_cast<std::uint32_t>(lits.size())));
  arena_.resize(arena_.size() + Clause::kHeaderWords - 1);
  arena_.insert(arena_.end(), lits.begin(), lits.end());
  Clause clause = (*this)[ref];
  clause.set_glue(std::min(glue, Clause::kMaxGlue));
  clause.set_lives(1);
  clause.set_resume(2);
  watch(ref);
  return Reason::clause(ref);
}

void ClauseStore::watch(ClauseRef ref) {
  const Clause clause = (*this)[ref];
  const auto lits = clause.lits();
  watches_[lits[0]].push_back({lits[1], ref});
  watches_[lits[1]].push_back({lits[0], ref});
  if (clause.learned()) learned_.push_back(ref);
}

inline bool ClauseStore::propagate_falsified(Lit falsified, Trail& trail,
                                             std::vector<Lit>& conflict) {
  std::vector<Watch>& watches = watches_[falsified];
  Watch* kept = watches.data();
  const Watch* next = kept;
  const Watch* const end = next + watches.size();
  std::uint64_t work = 4 + watches.size();
  bool consistent = true;
  const auto imply = [&](Lit lit, Reason reason) {
    __builtin_prefetch(watches_[~lit].data());
    trail.assign(lit, reason);
  };
  while (next != end) {
    const Watch watch = *kept++ = *next++;
    if (trail.is_true(watch.blocker)) continue;
    if (watch.ref == kBinary) {
      if (trail.is_false(watch.blocker)) {
        conflict = {falsified, watch.blocker};
        consistent = false;
        break;
      }
      imply(watch.blocker, Reason::binary(falsified));
      continue;
    }
    work += 3;
    const Clause clause = (*this)[watch.ref];
    Lit* const lits = clause.lits().data();
    const Lit other = Lit::from_code(lits[0].code() ^ lits[1].code() ^ falsified.code());
    kept[-1].blocker = other;
    if (trail.is_true(other)) continue;
    lits[0] = other;
    if (Lit* const replacement = find_new_watch(clause, trail)) {
      lits[1] = std::exchange(*replacement, falsified);
      watches_[lits[1]].push_back({other, watch.ref});
      --kept;
      continue;
    }
    lits[1] = falsified;
    if (trail.is_false(other)) {
      conflict.assign(lits, lits + clause.size());
      conflicting_ = watch.ref;
      consistent = false;
      break;
    }
    imply(other, Reason::clause(watch.ref));
  }
  watches.erase(watches.begin() + (kept - watches.data()),
                watches.begin() + (next - watches.data()));
  trail.charge(work);
  return consistent;
}

[[gnu::flatten]] bool ClauseStore::propagate(Trail& trail, std::vector<Lit>& conflict) {
  while (propagated_ < trail.size())
    if (!propagate_falsified(~trail[propagated_++], trail, conflict)) return false;
  return true;
}

Ragged<Lit> ClauseStore::input_clauses(const Trail& trail) {
  Ragged<Lit> clauses;
  std::vector<Lit> open;
  for (std::uint32_t code = 0; code < watches_.size(); ++code) {
    const Lit lit = Lit::from_code(code);
    for (const Watch watch : watches_[lit]) {
      const std::array pair{lit, watch.blocker};
      const bool binary = watch.ref == kBinary;
      if (binary ? lit > watch.blocker
                 : (*this)[watch.ref].learned() || (*this)[watch.ref].lits()[0] != lit)
        continue;
      if (trail.open_part(binary ? std::span<const Lit>{pair} : (*this)[watch.ref].lits(), open))
        clauses.push(open);
    }
  }
  return clauses;
}

bool ClauseStore::is_reason(ClauseRef ref, const Trail& trail) {
  const Lit first = (*this)[ref].lits()[0];
  return trail.is_true(first) && trail.level(first) > 0 && trail.reason(first).is_clause() &&
         trail.reason(first).ref() == ref;
}

void ClauseStore::collect_garbage(Trail& trail, Proof* proof) {
  const auto always_true = [&](Lit lit) { return trail.is_true(lit) && trail.level(lit) == 0; };
  for (auto& watches : watches_)
    std::erase_if(watches, [&](Watch w) { return w.ref != kBinary || always_true(w.blocker); });
  learned_.clear();
  conflicting_.reset();

  std::uint32_t kept = 0;
  for (std::uint32_t next = 0; next < arena_.size();) {
    const ClauseRef old_ref{next};
    const Clause clause = (*this)[old_ref];
    const std::uint32_t words = Clause::kHeaderWords + clause.size();
    const bool reason = is_reason(old_ref, trail);
    if (reason || !(clause.garbage() || std::ranges::any_of(clause.lits(), always_true))) {
      if (reason) trail.set_reason(clause.lits()[0], Reason::clause(ClauseRef{kept}));
      if (kept != next) std::copy_n(&arena_[next], words, &arena_[kept]);
      watch(ClauseRef{kept});
      kept += words;
    } else if (proof != nullptr && clause.garbage()) {
      proof->remove(clause.lits());
    }
    next += words;
  }
  arena_.resize(kept);
}

}  // namespace tiltsat
