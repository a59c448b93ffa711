#include "formats/input/problog/tabling.hpp"

#include <fmt/format.h>

#include "formats/input/coins.hpp"
#include "formats/input/problog/arithmetic.hpp"
#include "formats/input/problog/builtins.hpp"
#include "formats/input/scanner.hpp"
#include "formats/input/terms.hpp"
#include "problem/errors.hpp"

namespace tiltsat::problog {
namespace {

constexpr std::uint64_t kMostSteps = 100'000'000;
constexpr std::size_t kMostCells = 60'000'000;

}  // namespace

std::vector<Tabling::Answer> Tabling::answers(TermId goal) {
  const std::uint32_t table = table_for(goal);
  run();
  return tables_[table].answers;
}

Lit Tabling::some(TermId goal) {
  const TermId exists = existence_of(goal, kNone);
  run();
  return atom(exists).lit();
}

// Last in, first out: a negated goal is then solved before its caller goes on, and a fact ends
// the caller's branch as it would in Prolog.
void Tabling::run() {
  while (!agenda_.empty()) {
    const Task task = agenda_.back();
    agenda_.pop_back();
    if (interrupt_.raised()) throw Interrupted{"interrupted while grounding"};
    try {
      const std::size_t cells = terms_.size() + 4 * (agenda_.size() + known_answers_.size());
      if (++steps_ > kMostSteps || cells > kMostCells)
        throw TextError{"the grounding is too large, or infinite"};
      perform(task);
    } catch (const TextError& error) {
      if (task.item.clause == kNone) throw;
      throw InputError{fmt::format("{}: {}", database_.place(task.item.clause), error.what())};
    }
  }
}

void Tabling::perform(const Task& task) {
  const Item& item = task.item;
  if (item.goals == nil_) return conclude(item);
  if (!task.answer && !task.refuted) return step(item);

  const TermId rest = terms_.argument(item.goals, 1);
  if (task.refuted) {
    reset_for(item);
    if (!atom(*task.refuted).is_fact) go_on(item, rest, ~atom(*task.refuted).lit());
    return;
  }
  reset_for(item, terms_.variable_count(task.answer->term));
  if (unifier_.unify({terms_.argument(item.goals, 0)}, {task.answer->term, variables_of(item)}))
    go_on(item, rest, literal_of(*task.answer));
}

void Tabling::step(const Item& item) {
  const TermId goal = terms_.argument(item.goals, 0);
  const TermId rest = terms_.argument(item.goals, 1);
  if (terms_.kind(goal) != Kind::compound)
    throw TextError{in_quotes(terms_.text(goal)) + " cannot be called"};
  const std::optional<Builtin> builtin = find_builtin(terms_, goal);
  if (!builtin) return call(item, goal);

  const auto part = [&](std::size_t i) { return terms_.argument(goal, i); };
  const auto replace_by = [&](TermId goals) {
    agenda_.push_back({item});
    agenda_.back().item.goals = goals;
  };
  switch (*builtin) {
    case Builtin::conjunction:
      return replace_by(cons(part(0), cons(part(1), rest)));
    case Builtin::disjunction:
      replace_by(cons(part(1), rest));
      [[fallthrough]];
    case Builtin::call:
      return replace_by(cons(part(0), rest));
    case Builtin::negation: {
      check_mode(item, goal);
      const std::size_t waiting = agenda_.size();
      agenda_.push_back({item});
      const TermId exists = existence_of(part(0), item.clause);
      agenda_[waiting].refuted = exists;
      return;
    }
    case Builtin::between:
      return step_between(item, goal, rest);
    case Builtin::toss: {
      const Lit side = toss(goal, item.clause);
      reset_for(item);
      return go_on(item, rest, side);
    }
    case Builtin::test:
      if (!terms_.is(goal, "=", 2) && !terms_.is(goal, "is", 2)) check_mode(item, goal);
      reset_for(item);
      if (passes(terms_, unifier_, goal)) go_on(item, rest);
  }
}

void Tabling::check_mode(const Item& item, TermId goal) const {
  if (!separates_calls_ && !terms_.is_ground(goal) && !terms_.is_ground(item.head))
    throw DependsOnCaller{};
}

void Tabling::step_between(const Item& item, TermId goal, TermId rest) {
  const std::int64_t low = evaluate_integer(terms_, terms_.argument(goal, 0));
  const std::int64_t high = evaluate_integer(terms_, terms_.argument(goal, 1));
  const TermId value = terms_.argument(goal, 2);
  reset_for(item);
  if (terms_.kind(value) != Kind::variable) {
    const std::int64_t given = evaluate_integer(terms_, value);
    if (low <= given && given <= high) go_on(item, rest);
    return;
  }
  if (low < high) {
    const std::array later{terms_.integer(low + 1), terms_.integer(high), value};
    go_on(item, cons(terms_.with_arguments(goal, later), rest));
  }
  if (low <= high && unifier_.unify({value}, {terms_.integer(low)})) go_on(item, rest);
}

void Tabling::call(const Item& item, TermId goal) {
  Table& table = tables_[table_for(goal)];
  table.callers.push_back(item);
  for (auto answer = table.answers.rbegin(); answer != table.answers.rend(); ++answer)
    agenda_.push_back({item, *answer});
}

void Tabling::conclude(const Item& item) {
  const bool is_shared = !separates_calls_ || terms_.is(item.head, "$some", 1);
  const Answer answer{
      item.head, is_shared ? item.head : cons(terms_.integer(item.table), item.head), item.clause};
  Atom& head = atom(answer.atom);
  body_.clear();
  for (std::uint32_t at = item.premises; at != kNone; at = premises_[at].previous)
    body_.push_back(premises_[at].lit);
  if (!head.is_fact) problem_.program.add_rule(HeadKind::disjunction, {&head.var, 1}, body_);
  head.is_fact |= body_.empty();

  const std::uint64_t key = std::uint64_t{item.table} << 32 | static_cast<std::uint32_t>(item.head);
  if (!known_answers_.insert(key).second) return;
  Table& table = tables_[item.table];
  table.answers.push_back(answer);
  for (const Item& caller : table.callers) agenda_.push_back({caller, answer});
}

std::uint32_t Tabling::table_for(TermId goal) {
  goal = unifier_.variant(goal);
  const auto [entry, is_new] = table_of_.try_emplace(goal, tables_.size());
  if (is_new) {
    tables_.emplace_back();
    resolve(goal, entry->second);
  }
  return entry->second;
}

void Tabling::resolve(TermId goal, std::uint32_t table) {
  if (!database_.defines(goal)) {
    const std::string predicate = in_quotes(terms_.signature(goal));
    if (is_unsupported(terms_, goal)) throw TextError{predicate + " is not supported"};
    if (database_.unknown_fails()) return;
    const auto close = database_.closest_predicate(goal);
    throw TextError{fmt::format("no clause defines {}{}", predicate,
                                close ? "; did you mean " + in_quotes(*close) + "?" : "")};
  }
  database_.find_candidates(goal, candidates_);
  steps_ += candidates_.size() / 8;
  const std::uint32_t offset = terms_.variable_count(goal);
  for (auto number = candidates_.rbegin(); number != candidates_.rend(); ++number) {
    const Database::Clause& clause = database_[*number];
    unifier_.reset(offset + variables_of({clause.head, clause.body, table, *number}));
    if (!unifier_.unify({goal}, {clause.head, offset})) continue;
    const TermId head = unifier_.instantiate({goal});
    agenda_.push_back({{head, cons(unifier_.extend({clause.body, offset}), nil_), table, *number}});
  }
}

TermId Tabling::existence_of(TermId goal, std::uint32_t clause) {
  goal = unifier_.variant(goal);
  const TermId exists =
      terms_.compound("$some", {terms_.integer(static_cast<std::uint32_t>(goal))});
  if (const auto [entry, is_new] = table_of_.try_emplace(exists, tables_.size()); is_new) {
    tables_.emplace_back();
    agenda_.push_back({{exists, cons(goal, nil_), entry->second, clause}});
  }
  return exists;
}

Lit Tabling::toss(TermId goal, std::uint32_t clause) {
  const TermId coin = unifier_.variant(terms_.argument(goal, 1));
  const TermId heads = terms_.argument(coin, 1);
  const auto [entry, is_new] = first_sides_.try_emplace(coin, Var{problem_.program.atom_count()});
  if (is_new) {
    std::vector<Target> sides;
    for (std::uint32_t i = 0; i < terms_.arity(heads); ++i) {
      const std::string head = terms_.text(terms_.argument(heads, i));
      if (!terms_.is_ground(terms_.argument(heads, i)))
        throw TextError{"the probabilistic head " + in_quotes(head) + " has an unbound variable"};
      const Var side = problem_.program.add_atom();
      problem_.program.add_rule(HeadKind::choice, {&side, 1}, {});
      sides.push_back({fmt::format("{} ({})", head, database_.place(clause)), Lit{side},
                       evaluate_real(terms_, terms_.argument(terms_.argument(coin, 2), i))});
    }
    add_coin(sides, problem_);
  }
  const auto side = static_cast<std::uint32_t>(terms_.value(terms_.argument(goal, 0)));
  return Lit{Var{index(entry->second) + side}};
}

Tabling::Atom& Tabling::atom(TermId term) {
  const auto [entry, is_new] = atoms_.try_emplace(term);
  if (is_new) entry->second.var = problem_.program.add_atom();
  return entry->second;
}

std::uint32_t Tabling::variables_of(const Item& item) const {
  return std::max(terms_.variable_count(item.head), terms_.variable_count(item.goals));
}

void Tabling::reset_for(const Item& item, std::uint32_t more_variables) {
  unifier_.reset(variables_of(item) + more_variables);
}

void Tabling::go_on(Item item, TermId goals, Lit premise) {
  item.head = unifier_.instantiate({item.head});
  item.goals = unifier_.extend({goals});
  if (premise != kTrue) {
    premises_.push_back({premise, item.premises});
    item.premises = static_cast<std::uint32_t>(premises_.size() - 1);
  }
  agenda_.push_back({item});
}

}  // namespace tiltsat::problog
