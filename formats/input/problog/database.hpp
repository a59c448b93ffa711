#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "formats/input/problog/term_store.hpp"
#include "formats/input/source.hpp"

namespace tiltsat::problog {

// The last goal of a probabilistic clause: `$toss(Side, coin(Clause, Heads, Probabilities, Vars))`.
// No source can spell the name.
inline constexpr std::string_view kToss = "$toss";

// The clauses of a program, with probabilities and negated heads rewritten into plain goals.
class Database {
 public:
  struct Clause {
    TermId head;
    TermId body;
    std::uint32_t file;
    std::uint32_t line;
  };

  explicit Database(TermStore& terms) : terms_{terms} {}

  void read(const Source& source);
  // Call once, after all sources.
  void finish();

  const Clause& operator[](std::uint32_t clause) const { return clauses_[clause]; }
  std::string place(std::uint32_t clause) const;

  bool defines(TermId goal) const { return predicates_.contains(terms_.functor(goal)); }
  // Whether calling an undefined predicate just fails.
  bool unknown_fails() const { return unknown_fails_; }
  std::optional<std::string> closest_predicate(TermId goal) const;
  // The most general goal of each predicate that the sources define.
  std::vector<TermId> all_goals();

  // Clauses in their order, among them all that match a goal of a defined predicate.
  void find_candidates(TermId goal, std::vector<std::uint32_t>& out);

 private:
  // By the ground term in one argument of the head.
  struct Index {
    std::unordered_map<TermId, std::vector<std::uint32_t>> by_term;
    std::vector<std::uint32_t> open;
  };
  struct Predicate {
    std::vector<std::uint32_t> clauses;
    std::map<std::uint32_t, Index> indexes;
    bool from_library = false;
  };

  void add_statement(TermId statement);
  void add_directive(TermId directive);
  void add_probabilistic(TermId heads, TermId body, std::uint32_t variables);
  void add_clause(TermId head, TermId body);
  void apply_negated_heads();
  TermId renamed(TermId atom, std::string_view prefix);
  TermId most_general(TermId atom);
  const Index& index_on(Predicate& predicate, std::uint32_t position);

  TermStore& terms_;
  std::vector<Clause> clauses_;
  std::vector<std::string> files_;
  std::uint32_t line_ = 0;
  std::map<std::int64_t, Predicate> predicates_;
  std::map<std::int64_t, Clause> inhibited_;  // The first clause that negates each predicate.
  bool unknown_fails_ = false;
  bool uses_lists_ = false;
};

}  // namespace tiltsat::problog
