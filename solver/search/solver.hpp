#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "solver/interrupt.hpp"
#include "solver/random.hpp"
#include "solver/search/analyzer.hpp"
#include "solver/search/deduction.hpp"
#include "solver/search/proof.hpp"
#include "solver/search/strategy.hpp"

namespace tiltsat {

inline constexpr std::uint64_t kUnlimited = std::numeric_limits<std::uint64_t>::max();

// The one way to steer the search. The solver decides the open literals of `ranked` in order. After
// `patience` conflicts activity takes the lead, and the signs stay on as phases.
struct Branching {
  std::span<const Lit> ranked;
  std::uint64_t patience = kUnlimited;
};

struct SolveRequest {
  std::span<const Lit> assumptions = {};
  Branching branching = {};
  std::uint64_t work_limit = kUnlimited;  // For this call; see Trail::charge.
  // It is `satisfiable` once the ranked literals have values without a conflict. That is enough
  // where they share no open constraint with the other variables.
  bool ranked_suffice = false;
  // If given, per variable: the sign of every decision, which keeps the search near a known model.
  std::span<const Lit> signs = {};
};

enum class Outcome : std::uint8_t { satisfiable, unsatisfiable, unknown };

struct SolverSettings {
  const Interrupt* interrupt = &kNeverInterrupted;
  Proof* proof = nullptr;                // Only for plain clauses.
  std::uint64_t reduce_interval = 1000;  // Grows with the root of the number of reductions.
  // A backjump over more levels than this undoes one level only, as redoing the others would cost
  // more than the conflict did.
  std::uint32_t longest_backjump = 100;
  std::uint64_t mode_interval = 1000;  // Conflicts until the first change of mode, or of phases.
  std::uint64_t work_before_simplifying = 100;  // Per literal of the theory.
};

// Incremental conflict-driven search. Learned clauses carry over from call to call.
class Solver {
 public:
  explicit Solver(std::uint32_t var_count, const SolverSettings& settings = {});
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;

  Var add_var();
  void add_clause(std::span<const Lit> lits);
  void add_propagator(std::unique_ptr<Propagator> propagator);
  // What was learned from it stays.
  void remove_last_propagator();

  // Undoes all decisions and derives what holds without any. False if that is a contradiction.
  bool settle();

  // How many literals `lit` implies by propagation from the root; nothing if it leads to a
  // conflict.
  std::optional<std::uint32_t> probe(Lit lit);

  // Learns the literals that propagation alone refutes.
  void probe_all(std::uint64_t work_limit);

  // For a caller that walks the tree itself. Opens a level, makes `lit` true and propagates. After
  // a conflict it closes the level again and returns false; it learns nothing.
  [[nodiscard]] bool push(Lit lit);
  void pop() { deduction_.backtrack(trail().level() - 1); }

  // Makes all of `lits` true in one step, and decides the rest. That spares the propagators a round
  // per decision. True if it led to a model without any conflict; otherwise nothing is learned.
  bool leap(std::span<const Lit> lits);

  // Assumptions that start like those of the last call are not propagated again.
  Outcome solve(const SolveRequest& request = {});

  // Holds the model after `satisfiable`, until the solver is next changed or called.
  const Trail& trail() const { return deduction_.trail(); }

  // After `unsatisfiable`: how many leading assumptions suffice for it.
  std::uint32_t refuted_prefix() const { return refuted_prefix_; }
  // After `unsatisfiable`: assumptions that cannot hold together.
  std::vector<Lit> core();

  // Appends false literals that force the implied literal `lit`, each a decision or accepted by
  // `is_final`.
  template <class Predicate>
  void explain(Lit lit, Predicate is_final, std::vector<Lit>& out) {
    analyzer_.cut(deduction_.antecedents(lit, scratch_), is_final, out);
  }

  // The propagator that made `lit` true, if it was not a clause or a decision.
  const Propagator* propagator_of(Lit lit) const { return deduction_.propagator_of(lit); }

  const SolverSettings& settings() const { return settings_; }
  std::uint64_t conflicts() const { return conflicts_; }
  void count_conflicts_of(const Solver& helper) { conflicts_ += helper.conflicts_; }
  std::uint64_t work() const { return trail().work(); }

 private:
  void grow(std::uint32_t var_count);
  void begin(const SolveRequest& request);
  void learn_from_conflict();
  bool assume_next();
  void decide();
  void hand_over_to_activity();
  void reduce();
  bool has_decided_ranked();
  void vivify();
  void rephase();
  void refute();
  void backtrack(std::uint32_t level, bool save_phases = true);
  std::uint32_t assumed_levels() const { return static_cast<std::uint32_t>(assumptions_.size()); }

  SolverSettings settings_;
  Deduction deduction_;
  Analyzer analyzer_{deduction_};
  Strategy strategy_{deduction_, settings_.mode_interval};
  Random random_{0};

  std::vector<Lit> assumptions_;  // Assumption i owns level i + 1, even if it was already true.
  std::span<const Lit> ranked_;   // Empty once activity leads.
  std::span<const Lit> signs_;
  std::uint32_t next_ranked_ = 0;
  std::vector<std::uint32_t> next_ranked_at_level_;

  bool inconsistent_ = false;
  std::uint32_t refuted_prefix_ = 0;
  std::uint64_t conflicts_ = 0;
  std::uint64_t reductions_ = 0;
  std::uint64_t next_reduction_ = 0;
  std::uint64_t vivified_at_ = 0;  // In work.
  std::uint64_t walked_at_ = 0;    // In work.
  std::uint64_t rephasings_ = 0;
  std::uint64_t next_rephasing_ = 0;
  std::uint32_t proved_units_ = 0;
  std::vector<Lit> scratch_;
};

}  // namespace tiltsat
