#include "formats/input/problog/database.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formats/input/problog/builtins.hpp"
#include "formats/input/problog/parser.hpp"
#include "formats/input/scanner.hpp"
#include "formats/input/terms.hpp"
#include "problem/errors.hpp"

namespace tiltsat::problog {
namespace {

constexpr std::string_view kLists = R"(
  member(X, [X|_]).          member(X, [_|T]) :- member(X, T).
  append([], L, L).          append([H|T], L, [H|R]) :- append(T, L, R).
  select(X, [X|T], T).       select(X, [H|T], [H|R]) :- select(X, T, R).
)";

bool is_special(const TermStore& terms, TermId head) {
  return terms.is(head, "query", 1) || terms.is(head, "evidence", 1) ||
         terms.is(head, "evidence", 2);
}

}  // namespace

void Database::read(const Source& source) {
  files_.push_back(source.name);
  Parser parser{source, terms_};
  while (const std::optional<TermId> statement = parser.statement()) {
    line_ = static_cast<std::uint32_t>(parser.line());
    try {
      add_statement(*statement);
    } catch (const TextError& error) {
      throw InputError{fmt::format("{}:{}: {}", source.name, line_, error.what())};
    }
  }
}

void Database::finish() {
  apply_negated_heads();
  if (!uses_lists_) return;
  const std::size_t first = clauses_.size();
  read({"library(lists)", std::string{kLists}});
  for (std::size_t clause = first; clause < clauses_.size(); ++clause)
    predicates_[terms_.functor(clauses_[clause].head)].from_library = true;
}

void Database::add_statement(TermId statement) {
  if (terms_.is(statement, ":-", 1)) return add_directive(terms_.argument(statement, 0));
  const bool is_rule = terms_.is(statement, ":-", 2);
  const TermId head = is_rule ? terms_.argument(statement, 0) : statement;
  const TermId body = is_rule ? terms_.argument(statement, 1) : terms_.compound("true");
  if (terms_.is(head, "::", 2) || terms_.is(head, ";", 2))
    return add_probabilistic(head, body, terms_.variable_count(statement));
  add_clause(head, body);
}

void Database::add_directive(TermId directive) {
  const std::string text = terms_.text(directive);
  if (text == "unknown(fail)" || text == "unknown(error)") {
    unknown_fails_ = text == "unknown(fail)";
  } else if (text == "use_module(library(lists))") {
    uses_lists_ = true;
  } else {
    throw TextError{"the directive " + in_quotes(text) +
                    " is not supported; in ProbLog ':-' starts no constraint"};
  }
}

void Database::add_probabilistic(TermId heads, TermId body, std::uint32_t variables) {
  std::vector<TermId> atoms;
  std::vector<TermId> probabilities;
  for (bool more = true; more;) {
    more = terms_.is(heads, ";", 2);
    const TermId side = more ? terms_.argument(heads, 0) : heads;
    if (more) heads = terms_.argument(heads, 1);
    if (!terms_.is(side, "::", 2))
      throw TextError{"each head of a disjunction needs a probability"};
    probabilities.push_back(terms_.argument(side, 0));
    atoms.push_back(terms_.argument(side, 1));
    if (terms_.is(probabilities.back(), "?", 0))
      throw TextError{"decisions (?::) are not supported"};
    if (terms_.name(probabilities.back()) == "t")
      throw TextError{"learnable probabilities, t(_), are not supported"};
  }

  std::vector<TermId> instance;
  instance.reserve(variables);
  for (std::uint32_t v = 0; v < variables; ++v) instance.push_back(terms_.variable(v));
  const TermId coin = terms_.compound(
      "coin", {terms_.integer(std::ssize(clauses_)), terms_.compound("heads", atoms),
               terms_.compound("probabilities", probabilities), terms_.compound("of", instance)});
  for (std::int64_t side = 0; side < std::ssize(atoms); ++side)
    add_clause(atoms[side],
               terms_.compound(",", {body, terms_.compound(kToss, {terms_.integer(side), coin})}));
}

void Database::add_clause(TermId head, TermId body) {
  const bool negated = terms_.is(head, "\\+", 1);
  if (negated) head = terms_.argument(head, 0);
  if (terms_.kind(head) != Kind::compound || find_builtin(terms_, head))
    throw TextError{in_quotes(terms_.text(head)) + " cannot be the head of a clause"};
  if (terms_.name(head) == "do" && terms_.arity(head) == 1)
    throw TextError{"do/1 has no effect here: interventions are not supported"};
  if (terms_.is(head, "utility", 2)) throw TextError{"utility/2 has no effect here"};

  Clause clause{head, body, static_cast<std::uint32_t>(files_.size() - 1), line_};
  if (negated) {
    inhibited_.try_emplace(terms_.functor(head), clause);
    clause.head = renamed(head, "$against ");
  }
  predicates_[terms_.functor(clause.head)].clauses.push_back(clauses_.size());
  clauses_.push_back(clause);
}

// An atom with negated heads holds if something speaks for it and nothing against it.
void Database::apply_negated_heads() {
  for (auto [functor, clause] : inhibited_) {
    clause.head = most_general(clause.head);
    const TermId in_favour = renamed(clause.head, "$for ");
    std::vector<std::uint32_t>& moved = predicates_[terms_.functor(in_favour)].clauses;
    moved =
        std::exchange(predicates_[functor].clauses, {static_cast<std::uint32_t>(clauses_.size())});
    for (const std::uint32_t i : moved) clauses_[i].head = renamed(clauses_[i].head, "$for ");
    clause.body = terms_.compound(
        ",", {in_favour, terms_.compound("\\+", {renamed(clause.head, "$against ")})});
    clauses_.push_back(clause);
  }
}

TermId Database::renamed(TermId atom, std::string_view prefix) {
  std::vector<TermId> arguments(terms_.arity(atom));
  for (std::size_t i = 0; i < arguments.size(); ++i) arguments[i] = terms_.argument(atom, i);
  return terms_.compound(fmt::format("{}{}", prefix, terms_.name(atom)), arguments);
}

TermId Database::most_general(TermId atom) {
  std::vector<TermId> arguments(terms_.arity(atom));
  for (std::uint32_t i = 0; i < arguments.size(); ++i) arguments[i] = terms_.variable(i);
  return terms_.with_arguments(atom, arguments);
}

std::string Database::place(std::uint32_t clause) const {
  return fmt::format("{}:{}", files_[clauses_[clause].file], clauses_[clause].line);
}

std::optional<std::string> Database::closest_predicate(TermId goal) const {
  Names known;
  for (const auto& [functor, predicate] : predicates_)
    if (!predicate.clauses.empty())
      known.add(terms_.signature(clauses_[predicate.clauses.front()].head), kTrue);
  const auto close = known.closest(terms_.signature(goal));
  return close ? std::optional{std::string{*close}} : std::nullopt;
}

std::vector<TermId> Database::all_goals() {
  std::vector<TermId> goals;
  for (const auto& [functor, predicate] : predicates_) {
    if (predicate.clauses.empty() || predicate.from_library) continue;
    const TermId head = clauses_[predicate.clauses.front()].head;
    if (!terms_.name(head).starts_with('$') && !is_special(terms_, head))
      goals.push_back(most_general(head));
  }
  return goals;
}

const Database::Index& Database::index_on(Predicate& predicate, std::uint32_t position) {
  const auto [entry, is_new] = predicate.indexes.try_emplace(position);
  Index& index = entry->second;
  if (!is_new) return index;
  for (const std::uint32_t clause : predicate.clauses) {
    const TermId argument = terms_.argument(clauses_[clause].head, position);
    (terms_.is_ground(argument) ? index.by_term[argument] : index.open).push_back(clause);
  }
  return index;
}

void Database::find_candidates(TermId goal, std::vector<std::uint32_t>& out) {
  constexpr std::size_t kFew = 4;
  Predicate& predicate = predicates_.at(terms_.functor(goal));
  std::span<const std::uint32_t> matching = predicate.clauses;
  std::span<const std::uint32_t> open;
  for (std::uint32_t i = 0; i < terms_.arity(goal) && matching.size() + open.size() > kFew; ++i) {
    if (!terms_.is_ground(terms_.argument(goal, i))) continue;
    const Index& index = index_on(predicate, i);
    std::span<const std::uint32_t> equal;
    if (const auto found = index.by_term.find(terms_.argument(goal, i));
        found != index.by_term.end())
      equal = found->second;
    if (equal.size() + index.open.size() >= matching.size() + open.size()) continue;
    matching = equal;
    open = index.open;
  }
  out.clear();
  std::ranges::merge(matching, open, std::back_inserter(out));
}

}  // namespace tiltsat::problog
