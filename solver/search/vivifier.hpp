#pragma once

#include <cstdint>
#include <vector>

#include "solver/search/analyzer.hpp"
#include "solver/search/proof.hpp"

namespace tiltsat {

// Shortens the better learned clauses: it falsifies their literals one by one, and keeps only those
// that propagation needs to refute the rest (Luo and others, 2017).
class Vivifier {
 public:
  Vivifier(Deduction& deduction, Analyzer& analyzer, Proof* proof)
      : deduction_{deduction}, trail_{deduction.trail()}, analyzer_{analyzer}, proof_{proof} {}

  // Starts and ends at the root, where it may leave new units to propagate. False on a
  // contradiction.
  [[nodiscard]] bool run(std::uint64_t work_limit);

 private:
  struct Candidate {
    ClauseRef ref;
    std::vector<Lit> lits;
  };

  std::vector<Candidate> schedule();
  void shorten(const Candidate& candidate);
  void reuse_decisions(const Candidate& candidate);
  bool replace(ClauseRef ref);

  Deduction& deduction_;
  Trail& trail_;
  Analyzer& analyzer_;
  Proof* proof_;
  std::vector<Lit> shorter_;
  std::vector<Lit> scratch_;
};

}  // namespace tiltsat
