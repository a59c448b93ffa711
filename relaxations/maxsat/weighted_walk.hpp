#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "relaxations/maxsat/incumbent.hpp"
#include "relaxations/maxsat/sparse_set.hpp"
#include "solver/random.hpp"

namespace tiltsat {

// Descends the energy of the clauses' Boltzmann machine from corner to corner. With the hidden
// units at their best, that energy is the summed confidence of the false clauses, less a constant.
// At a local minimum the false clauses gain confidence, which makes it one no longer.
class WeightedWalk {
 public:
  explicit WeightedWalk(Incumbent& best);

  // Starts afresh, with the next of a few temperaments.
  void restart(const Assignment& values);
  // Returns the work done.
  std::uint64_t run(std::uint64_t budget);

 private:
  using Confidence = std::int64_t;

  struct Temperament {
    Confidence base;                 // A clause's least confidence, in steps.
    std::size_t raises;              // How many false soft clauses gain a step at a minimum.
    std::uint64_t raises_per_decay;  // Per false soft clause. Then all raised ones lose a step.
  };
  static constexpr std::uint64_t kNever = ~0ULL;

  struct Clause {
    Confidence confidence;
    std::uint32_t true_count;
    std::uint32_t true_vars;  // Xor-ed together: the one that satisfies it, if there is just one.
  };
  struct Variable {
    Confidence gain;  // By how much a flip would lower the energy.
    std::uint64_t flipped_at;
  };

  bool is_hard(std::uint32_t c) const { return c < cnf_.hard().size(); }
  std::span<const Lit> lits_of(std::uint32_t c) const {
    return is_hard(c) ? cnf_.hard()[c] : cnf_.soft()[c - cnf_.hard().size()];
  }
  Confidence base_of(std::uint32_t c) const { return temperament_.base * steps_[c]; }
  bool is_better(Var a, Var b) const;

  std::optional<Var> pick_downhill();
  Var pick_in_false_clause();
  void adapt_confidences();
  void add_confidence(std::uint32_t c, Confidence amount);
  void flip(Var var);
  void add_gain(Var var, Confidence amount);
  void mark_false(std::uint32_t c);
  void mark_true(std::uint32_t c);
  void keep_if_best();

  Incumbent& best_;
  const WeightedCnf& cnf_;
  Random random_;
  Ragged<std::uint32_t> occurrences_;  // Per literal. Hard clauses are numbered first.
  std::vector<Confidence> steps_;      // Per clause, in proportion to its weight.

  Assignment values_;
  std::vector<Clause> clauses_;
  PerVar<Variable> variables_;
  SparseSet downhill_;
  SparseSet false_hard_;
  SparseSet false_soft_;
  std::vector<std::uint32_t> raised_;  // The soft clauses above their least confidence.
  Penalty cost_ = 0;

  Assignment kept_;    // The best of this run.
  SparseSet changed_;  // The variables flipped since then.
  Penalty kept_cost_ = Incumbent::kNoCost;

  std::uint64_t restarts_ = 0;
  std::uint64_t flips_ = 1;
  std::uint64_t work_ = 0;
  std::uint64_t raises_ = 0;  // Since the last decay.
  Temperament temperament_{};
};

}  // namespace tiltsat
