#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "solver/ragged.hpp"
#include "solver/search/proof.hpp"
#include "solver/search/trail.hpp"

namespace tiltsat {

// A view of three or more literals in the arena, valid until the next clause is added. The first
// two are watched, and the first is the implied one while the clause is a reason.
class Clause {
 public:
  static constexpr std::uint32_t kHeaderWords = 3;
  static constexpr std::uint32_t kMaxGlue = 0xffff;

  explicit Clause(Lit* words) : words_{words} {}

  std::uint32_t size() const { return words_[0].code(); }
  std::span<Lit> lits() const { return {words_ + kHeaderWords, size()}; }

  // The number of levels that the clause spans; 0 marks an input clause, which is never dropped.
  std::uint32_t glue() const { return field(0, kMaxGlue); }
  void set_glue(std::uint32_t glue) { set_field(0, kMaxGlue, glue); }
  bool learned() const { return glue() != 0; }

  // How many more reductions the clause survives without taking part in a conflict.
  std::uint32_t lives() const { return field(16, 3); }
  void set_lives(std::uint32_t lives) { set_field(16, 3, lives); }

  bool garbage() const { return field(18, 1) != 0; }
  void mark_garbage() { set_field(18, 1, 1); }

  bool vivified() const { return field(19, 1) != 0; }
  void mark_vivified() { set_field(19, 1, 1); }

  // Where the last search for a new watch ended; starting there avoids quadratic rescans.
  std::uint32_t resume() const { return words_[2].code(); }
  void set_resume(std::uint32_t position) { words_[2] = Lit::from_code(position); }

 private:
  std::uint32_t field(int shift, std::uint32_t mask) const {
    return words_[1].code() >> shift & mask;
  }
  void set_field(int shift, std::uint32_t mask, std::uint32_t value) {
    words_[1] = Lit::from_code((words_[1].code() & ~(mask << shift)) | value << shift);
  }

  Lit* words_;
};

// Holds the clauses and propagates them. Binary clauses live in the watch lists alone.
class ClauseStore {
 public:
  void grow(std::uint32_t var_count) { watches_.resize(2 * std::size_t{var_count}); }

  // Watches the first two of at least two literals. Returns the reason for implying the first.
  Reason add(std::span<const Lit> lits, std::uint32_t glue);

  Clause operator[](ClauseRef ref) { return Clause{&arena_[static_cast<std::uint32_t>(ref)]}; }
  std::span<const ClauseRef> learned() const { return learned_; }

  // Returns false after copying a falsified clause to `conflict`.
  [[nodiscard]] bool propagate(Trail& trail, std::vector<Lit>& conflict);
  void undo_to(std::uint32_t trail_size) { propagated_ = std::min(propagated_, trail_size); }

  // The long clause behind the last conflict, if `propagate` found it. Asking forgets it.
  std::optional<ClauseRef> take_conflicting() { return std::exchange(conflicting_, std::nullopt); }

  // The open part of each input clause and each binary one.
  Ragged<Lit> input_clauses(const Trail& trail);

  bool is_reason(ClauseRef ref, const Trail& trail);

  // Frees clauses that are marked as garbage or satisfied at the root. The others move.
  void collect_garbage(Trail& trail, Proof* proof);

 private:
  static constexpr ClauseRef kBinary{~0U};
  struct Watch {
    Lit blocker;  // While it is true, the clause need not be fetched.
    ClauseRef ref;
  };

  bool propagate_falsified(Lit falsified, Trail& trail, std::vector<Lit>& conflict);
  void watch(ClauseRef ref);

  std::vector<Lit> arena_;
  std::vector<ClauseRef> learned_;
  PerLit<std::vector<Watch>> watches_;
  std::uint32_t propagated_ = 0;
  std::optional<ClauseRef> conflicting_;
};

}  // namespace tiltsat
