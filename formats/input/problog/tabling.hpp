#pragma once

#include <cstdint>
#include <deque>
#include <exception>
#include <optional>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "formats/input/problog/database.hpp"
#include "formats/input/problog/unifier.hpp"
#include "problem/problem.hpp"
#include "solver/interrupt.hpp"

namespace tiltsat::problog {

// Grounds a program from its goals down, by resolution with tables (Tamaki and Sato, 1986): each
// goal is solved once, and its answers go to all callers, so recursion ends. Every derivation
// becomes a ground rule. Faults in a clause throw InputError, and those in a given goal TextError.
class Tabling {
 public:
  Tabling(TermStore& terms, Database& database, Problem& problem, const Interrupt& interrupt,
          bool separates_calls)
      : terms_{terms},
        database_{database},
        problem_{problem},
        interrupt_{interrupt},
        separates_calls_{separates_calls} {}

  // Calls share the atoms of their answers, which is wrong once a clause tests or negates a
  // variable that another caller would have bound. This is then thrown, unless calls are kept
  // separate.
  struct DependsOnCaller : std::exception {};

  struct Answer {
    TermId term;
    TermId atom;
    std::uint32_t clause;  // The first that derived it.
  };

  // The instances of the goal that some outcome of the coins may derive.
  std::vector<Answer> answers(TermId goal);
  Lit literal_of(const Answer& answer) { return atoms_.at(answer.atom).lit(); }
  // A literal that holds when the goal has an answer.
  Lit some(TermId goal);

 private:
  static constexpr std::uint32_t kNone = ~0U;

  // A clause in the middle of its body.
  struct Item {
    TermId head;
    TermId goals;  // A list. The variables of both are numbered together.
    std::uint32_t table;
    std::uint32_t clause;
    std::uint32_t premises = kNone;  // The last of the ground literals so far.
  };
  struct Task {
    Item item;
    std::optional<Answer> answer = {};   // To the item's first goal.
    std::optional<TermId> refuted = {};  // An atom that has to be false for the item to go on.
  };
  struct Premise {
    Lit lit;
    std::uint32_t previous;
  };
  struct Table {
    std::vector<Answer> answers;
    std::vector<Item> callers;
  };
  struct Atom {
    Var var;
    bool is_fact = false;
    Lit lit() const { return is_fact ? kTrue : Lit{var}; }
  };

  void run();
  void perform(const Task& task);
  void step(const Item& item);
  void check_mode(const Item& item, TermId goal) const;
  void step_between(const Item& item, TermId goal, TermId rest);
  void call(const Item& item, TermId goal);
  void conclude(const Item& item);
  std::uint32_t table_for(TermId goal);
  void resolve(TermId goal, std::uint32_t table);
  TermId existence_of(TermId goal, std::uint32_t clause);
  Lit toss(TermId goal, std::uint32_t clause);
  Atom& atom(TermId term);

  void reset_for(const Item& item, std::uint32_t more_variables = 0);
  std::uint32_t variables_of(const Item& item) const;
  // Schedules the item with new goals, under the unifier's bindings, and with one more premise.
  void go_on(Item item, TermId goals, Lit premise = kTrue);
  TermId cons(TermId first, TermId rest) {
    return terms_.with_arguments(cell_, std::array{first, rest});
  }

  TermStore& terms_;
  Database& database_;
  Problem& problem_;
  const Interrupt& interrupt_;
  bool separates_calls_;
  Unifier unifier_{terms_};
  TermId nil_ = terms_.compound("[]");
  TermId cell_ = terms_.compound(".", {nil_, nil_});

  std::vector<Task> agenda_;
  std::deque<Table> tables_;
  std::unordered_map<TermId, std::uint32_t> table_of_;
  std::unordered_set<std::uint64_t> known_answers_;
  std::unordered_map<TermId, Atom> atoms_;
  std::unordered_map<TermId, Var> first_sides_;  // Of each coin; the others follow it.
  std::vector<Premise> premises_;
  std::vector<std::uint32_t> candidates_;
  std::vector<Lit> body_;
  std::uint64_t steps_ = 0;
};

}  // namespace tiltsat::problog
