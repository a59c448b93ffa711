#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "solver/ragged.hpp"
#include "solver/search/proof.hpp"

namespace tiltsat {

// Clauses with full occurrence lists, kept free of subsumed ones. Units are clauses like any other:
// subsuming and strengthening by them is unit propagation.
class ClauseIndex {
 public:
  using Id = std::uint32_t;

  ClauseIndex(std::uint32_t var_count, const Ragged<Lit>& clauses, Proof* proof);

  std::span<const Lit> operator[](Id id) const {
    return {lits_.data() + entries_[id].start, entries_[id].size};
  }
  // Valid until the clauses next change.
  std::span<const Id> containing(Lit lit);
  std::uint32_t count(Lit lit) const { return counts_[lit]; }

  void add_implied(std::span<const Lit> lits);
  void remove(Id id);
  // Drops and strengthens clauses by those that are new or changed.
  void subsume(std::uint64_t work_limit);

  bool has_empty_clause() const { return has_empty_clause_; }
  // Whether the variable's clauses have changed since this was last asked.
  bool take_touched(Var var) { return std::exchange(touched_[var], 0) != 0; }
  Ragged<Lit> remaining() const;

  void charge(std::uint64_t work) { work_ += work; }
  std::uint64_t work() const { return work_; }

 private:
  struct Entry {
    std::uint64_t signature;  // One bit per variable, modulo 64.
    std::size_t start;
    std::uint32_t size;
    bool removed = false;
    bool queued = true;
  };

  void add(std::span<const Lit> lits);
  void subsume_by(Id id);
  void strengthen(Id id, Lit dropped);

  Proof* proof_;
  std::vector<Lit> lits_;
  std::vector<Entry> entries_;
  PerLit<std::vector<Id>> occurrences_;  // May still list clauses that lost the literal.
  PerLit<std::uint32_t> counts_;
  PerLit<std::uint8_t> marks_;
  PerVar<std::uint32_t> touched_;
  std::vector<Id> queue_;
  std::vector<Id> candidates_;
  bool has_empty_clause_ = false;
  std::uint64_t work_ = 0;
};

}  // namespace tiltsat
