#include "solver/simplify/clause_index.hpp"

#include <algorithm>
#include <optional>

namespace tiltsat {
namespace {

std::uint64_t signature_of(std::span<const Lit> lits) {
  std::uint64_t signature = 0;
  for (const Lit lit : lits) signature |= std::uint64_t{1} << index(lit.var()) % 64;
  return signature;
}

}  // namespace

ClauseIndex::ClauseIndex(std::uint32_t var_count, const Ragged<Lit>& clauses, Proof* proof)
    : proof_{proof},
      occurrences_(2 * std::size_t{var_count}),
      counts_(occurrences_.size()),
      marks_(occurrences_.size()),
      touched_(var_count) {
  for (const auto clause : clauses) add(clause);
}

void ClauseIndex::add(std::span<const Lit> lits) {
  const auto id = static_cast<Id>(entries_.size());
  entries_.push_back({signature_of(lits), lits_.size(), static_cast<std::uint32_t>(lits.size())});
  lits_.insert(lits_.end(), lits.begin(), lits.end());
  for (const Lit lit : lits) {
    occurrences_[lit].push_back(id);
    ++counts_[lit];
    touched_[lit.var()] = 1;
  }
  queue_.push_back(id);
  has_empty_clause_ |= lits.empty();
}

void ClauseIndex::add_implied(std::span<const Lit> lits) {
  if (proof_ != nullptr) proof_->add(lits);
  add(lits);
}

void ClauseIndex::remove(Id id) {
  entries_[id].removed = true;
  for (const Lit lit : (*this)[id]) {
    --counts_[lit];
    touched_[lit.var()] = 1;
  }
}

std::span<const ClauseIndex::Id> ClauseIndex::containing(Lit lit) {
  std::vector<Id>& ids = occurrences_[lit];
  if (ids.size() == counts_[lit]) return ids;
  work_ += 2 * ids.size();
  std::erase_if(ids, [&](Id id) {
    return entries_[id].removed || std::ranges::count((*this)[id], lit) == 0;
  });
  return ids;
}

void ClauseIndex::subsume(std::uint64_t work_limit) {
  while (!queue_.empty() && !has_empty_clause_) {
    const Id id = queue_.back();
    queue_.pop_back();
    entries_[id].queued = false;
    if (!entries_[id].removed && work_ < work_limit) subsume_by(id);
  }
}

void ClauseIndex::subsume_by(Id id) {
  constexpr std::uint32_t kMostCandidates = 1000;
  const Entry entry = entries_[id];
  const auto both_signs = [&](Lit lit) { return counts_[lit] + counts_[~lit]; };
  const Lit rarest = std::ranges::min((*this)[id], {}, both_signs);
  if (entry.size > 1 && both_signs(rarest) > kMostCandidates) return;
  candidates_.clear();
  for (const Lit lit : {rarest, ~rarest})
    for (const Id other : containing(lit))
      if (other != id && (entry.signature & ~entries_[other].signature) == 0)
        candidates_.push_back(other);
  work_ += 10 + both_signs(rarest);

  for (const Lit lit : (*this)[id]) marks_[lit] = 1;
  for (const Id other : candidates_) {
    std::uint32_t shared = 0;
    std::optional<Lit> opposed;
    for (const Lit lit : (*this)[other]) {
      shared += marks_[lit];
      if (marks_[~lit] != 0) opposed = lit;
    }
    work_ += entries_[other].size;
    if (shared == entry.size) remove(other);
    if (shared + 1 == entry.size && opposed) strengthen(other, *opposed);
  }
  for (const Lit lit : (*this)[id]) marks_[lit] = 0;
}

void ClauseIndex::strengthen(Id id, Lit dropped) {
  Entry& entry = entries_[id];
  const std::span lits{lits_.data() + entry.start, entry.size--};
  *std::ranges::find(lits, dropped) = lits.back();
  entry.signature = signature_of((*this)[id]);
  --counts_[dropped];
  touched_[dropped.var()] = 1;
  if (proof_ != nullptr) proof_->add((*this)[id]);
  if (!std::exchange(entry.queued, true)) queue_.push_back(id);
  has_empty_clause_ |= entry.size == 0;
}

Ragged<Lit> ClauseIndex::remaining() const {
  Ragged<Lit> clauses;
  for (Id id = 0; id < entries_.size(); ++id)
    if (!entries_[id].removed) clauses.push((*this)[id]);
  return clauses;
}

}  // namespace tiltsat
