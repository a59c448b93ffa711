#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <vector>

#include "solver/literal.hpp"
#include "solver/ragged.hpp"

namespace tiltsat {

enum class HeadKind : std::uint8_t { disjunction, choice };

// A ground logic program under stable-model semantics, together with clauses. A CNF is a program
// whose atoms are all free. Here a Var is an atom, and a negated literal is default negation.
class Program {
 public:
  // A rule has at least one head atom; one with several has at most one body literal.
  struct Rule {
    HeadKind kind;
    std::span<const Var> head;
    std::span<const Term> body;  // Positive weights.
    Weight bound;                // Reachable, and positive unless the body is empty.
    bool needs_all;              // The body is a plain conjunction.
  };
  struct Edge {
    std::uint32_t from;
    std::uint32_t to;
    Lit condition;
  };

  // Creates atoms 1 to `count`, which may be true without a rule. Comes before any other atom.
  void add_free_atoms(std::uint32_t count) {
    assert(atom_count_ == 1);
    free_atoms_ = count;
    atom_count_ = count + 1;
  }

  Var add_atom() { return Var{atom_count_++}; }
  void add_clause(std::span<const Lit> lits) { clauses_.push(lits); }
  // An odd number of the literals is true.
  void add_parity(std::span<const Lit> lits) { parities_.push(lits); }
  void add_exactly_one(std::span<const Lit> lits) { one_ofs_.push(lits); }
  void add_rule(HeadKind kind, std::span<const Var> head, std::span<const Lit> body);
  void add_weight_rule(HeadKind kind, std::span<const Var> head, std::span<const Term> body,
                       Weight bound);
  void add_minimize(std::int32_t priority, std::span<const Term> terms);
  // The edges whose conditions hold form no cycle.
  void require_acyclic(std::span<const Edge> edges);

  // Drops the rules of the other atoms, and the exactly-one constraints that start with one of
  // them.
  void keep_atoms(const PerVar<bool>& kept);

  // Literals that hold exactly when all, or any, of `lits` do. They leave the number of models as
  // it is. Use them in tests of a model, never as positive premises of its rules.
  Lit all_of(std::span<const Lit> lits);
  Lit any_of(std::span<const Lit> lits);

  std::uint32_t atom_count() const { return atom_count_; }
  std::uint32_t free_atoms() const { return free_atoms_; }
  const Ragged<Lit>& clauses() const { return clauses_; }
  const Ragged<Lit>& parities() const { return parities_; }
  const Ragged<Lit>& one_ofs() const { return one_ofs_; }
  std::uint32_t rule_count() const { return heads_.size(); }
  Rule rule(std::uint32_t r) const {
    return {shapes_[r].kind, heads_[r], bodies_[r], shapes_[r].bound, shapes_[r].needs_all};
  }

  // The sums to minimise, most important first.
  using Objective = std::map<std::int32_t, std::vector<Term>, std::greater<>>;
  const Objective& objective() const { return objective_; }

 private:
  struct Shape {
    Weight bound;
    HeadKind kind;
    bool needs_all;
  };

  void add_buffered_rule(HeadKind kind, std::span<const Var> head, Weight bound);
  void store(std::span<const Var> head, Shape shape);

  std::uint32_t free_atoms_ = 0;
  std::uint32_t atom_count_ = 1;
  Ragged<Lit> clauses_;
  Ragged<Lit> parities_;
  Ragged<Lit> one_ofs_;
  Ragged<Var> heads_;
  Ragged<Term> bodies_;
  std::vector<Shape> shapes_;
  Objective objective_;
  std::vector<Term> body_buffer_;
  std::vector<Var> head_buffer_;
  std::vector<Lit> clause_buffer_;
};

}  // namespace tiltsat
