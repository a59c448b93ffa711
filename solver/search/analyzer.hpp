#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "solver/search/deduction.hpp"

namespace tiltsat {

struct Lesson {
  std::vector<Lit> clause;    // The asserting literal, then the deepest of the others.
  std::vector<Var> involved;  // Every variable that the derivation touched.
  std::uint32_t glue = 0;
  std::uint32_t assertion_level = 0;
};

// Derives clauses by resolution along the trail.
class Analyzer {
 public:
  explicit Analyzer(Deduction& deduction) : deduction_{deduction}, trail_{deduction.trail()} {}

  void grow(std::uint32_t var_count) { marks_.resize(var_count, Mark::none); }

  // The minimised first-UIP clause of the conflict, which must reach the current level.
  const Lesson& learn();

  // Resolves the false literals in `start` against their reasons until only decisions and literals
  // that `is_final` accepts are left, and appends those to `out`.
  template <class Predicate>
  void cut(std::span<const Lit> start, Predicate is_final, std::vector<Lit>& out) {
    const auto visit = [&](std::span<const Lit> lits) {
      for (const Lit lit : lits)
        if (marks_[lit.var()] == Mark::none && trail_.level(lit) > 0) mark(lit, Mark::seen);
    };
    visit(start);
    for (std::size_t next = 0; next < marked_.size(); ++next) {
      const Lit lit = marked_[next];
      if (trail_.reason(lit).is_decision() || is_final(lit)) {
        out.push_back(lit);
      } else {
        visit(deduction_.antecedents(~lit, scratch_[0]));
      }
    }
    clear_marks();
  }

 private:
  enum class Mark : std::uint8_t { none, seen, redundant, needed };
  struct LevelUse {
    std::uint64_t stamp = 0;     // The other fields belong to the clause with this stamp.
    std::uint32_t count = 0;     // Literals of the clause on this level.
    std::uint32_t earliest = 0;  // The first trail position among them.
  };
  static constexpr std::uint32_t kMaxDepth = 200;

  void mark(Lit lit, Mark mark) {
    marks_[lit.var()] = mark;
    marked_.push_back(lit);
  }
  void clear_marks();
  void resolve_to_first_uip();
  void minimize();
  bool is_redundant(Lit lit, std::uint32_t depth);
  std::uint32_t count_levels(std::span<const Lit> lits);
  void reward(ClauseRef ref);

  Deduction& deduction_;
  Trail& trail_;
  Lesson lesson_;
  PerVar<Mark> marks_;
  std::vector<Lit> marked_;
  std::vector<LevelUse> levels_;
  std::uint64_t stamp_ = 0;
  std::array<std::vector<Lit>, kMaxDepth + 1> scratch_;  // Lazy reasons, one per recursion depth.
};

}  // namespace tiltsat
