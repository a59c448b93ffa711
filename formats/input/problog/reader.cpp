#include "formats/input/problog/reader.hpp"

#include <fmt/format.h>

#include "formats/input/problog/builtins.hpp"
#include "formats/input/problog/parser.hpp"
#include "formats/input/problog/tabling.hpp"
#include "formats/input/scanner.hpp"
#include "formats/input/terms.hpp"
#include "problem/errors.hpp"
#include "solver/program/translation.hpp"

namespace tiltsat {
namespace problog {
namespace {

class Reader {
 public:
  Reader(const Interrupt& interrupt, bool separates_calls)
      : tabling_{terms_, database_, problem_, interrupt, separates_calls} {
    problem_.dialect = Dialect::asp;
  }

  Problem read(std::span<const Source> sources, std::span<const std::string> wanted,
               bool queries_follow) && {
    for (const Source& source : sources) database_.read(source);
    database_.finish();
    const TermId x = terms_.variable(0);
    const TermId any_query = terms_.compound("query", {x});
    for_each_stated(any_query, [&](TermId fact) { add_query(terms_.argument(fact, 0)); });
    for (const TermId any_evidence :
         {terms_.compound("evidence", {x}), terms_.compound("evidence", {x, terms_.variable(1)})})
      for_each_stated(any_evidence, [&](TermId fact) { add_evidence(fact); });
    for (const std::string& atom : wanted) add_wanted(atom);
    if (!database_.defines(any_query) && !queries_follow) show_all(sources.front());
    return std::move(problem_);
  }

 private:
  template <class Action>
  void for_each_stated(TermId pattern, Action action) {
    if (!database_.defines(pattern)) return;
    const std::vector<Tabling::Answer> answers = tabling_.answers(pattern);
    const std::vector<Lit> conditions = settled(answers);
    for (std::size_t i = 0; i < answers.size(); ++i) {
      try {
        if (conditions[i] == kFalse) continue;
        if (conditions[i] != kTrue && terms_.name(pattern) == "evidence")
          throw TextError{"evidence cannot depend on chance"};
        action(answers[i].term);
      } catch (const TextError& error) {
        throw InputError{fmt::format("{}: {}", database_.place(answers[i].clause), error.what())};
      }
    }
  }

  // The answers' literals, as constants where no coin bears on them. Tabling leaves negation open.
  std::vector<Lit> settled(std::span<const Tabling::Answer> answers) {
    std::vector<Lit> lits;
    for (const Tabling::Answer& answer : answers) lits.push_back(tabling_.literal_of(answer));
    if (std::ranges::count(lits, kTrue) == std::ssize(lits)) return lits;
    const Translation translation = translate(problem_.program);
    const auto solver = make_solver(translation.theory);
    for (Lit& lit : lits)
      if (solver->trail().is_fixed(translation(lit)))
        lit = kTrue ^ solver->trail().is_false(translation(lit));
    return lits;
  }

  void add_query(TermId goal) {
    const auto report = [&](TermId atom, Lit lit) {
      const std::string name = terms_.text(atom);
      problem_.queries.add(name, lit);
      show(name, lit);
    };
    if (terms_.is_ground(goal) || find_builtin(terms_, goal))
      return report(goal, tabling_.some(ground(goal)));
    for (const Tabling::Answer& answer : instances(goal))
      report(ground(answer.term), tabling_.literal_of(answer));
  }

  void add_evidence(TermId fact) {
    const std::string value =
        terms_.arity(fact) == 1 ? "true" : terms_.text(terms_.argument(fact, 1));
    if (value == "none") return;
    if (value != "true" && value != "false")
      throw TextError{"evidence is 'true' or 'false', not " + in_quotes(value)};
    problem_.evidence.push_back(tabling_.some(ground(terms_.argument(fact, 0))) ^
                                (value == "false"));
  }

  void add_wanted(const std::string& atom) {
    const Source source{in_quotes(atom), atom + " ."};
    try {
      const TermId goal = Parser{source, terms_}.statement().value_or(terms_.variable(0));
      if (terms_.is(goal, "=", 2))
        throw TextError{"this compares two terms; to give an atom a value, write 'a' or 'not a'"};
      problem_.names.add(without_spaces(atom), tabling_.some(ground(goal)));
    } catch (const TextError& error) {
      throw InputError{fmt::format("{}: {}", source.name, error.what())};
    }
  }

  void show_all(const Source& source) {
    try {
      for (const TermId goal : database_.all_goals())
        for (const Tabling::Answer& answer : instances(goal))
          show(terms_.text(ground(answer.term)), tabling_.literal_of(answer));
    } catch (const TextError& error) {
      throw InputError{fmt::format("{}: {}; name the atoms of interest with query/1", source.name,
                                   error.what())};
    }
  }

  std::vector<Tabling::Answer> instances(TermId goal) {
    if (terms_.kind(goal) != Kind::compound) throw TextError{"a query must be an atom"};
    return tabling_.answers(goal);
  }

  void show(const std::string& name, Lit lit) {
    problem_.shown.add(name, lit);
    problem_.names.add(name, lit);
  }

  TermId ground(TermId term) const {
    if (terms_.is_ground(term)) return term;
    throw TextError{in_quotes(terms_.text(term)) + " has an unbound variable"};
  }

  TermStore terms_;
  Database database_{terms_};
  Problem problem_;
  Tabling tabling_;
};

}  // namespace
}  // namespace problog

Problem read_problog(std::span<const Source> sources, std::span<const std::string> wanted,
                     bool queries_follow, const Interrupt& interrupt) {
  try {
    return problog::Reader{interrupt, false}.read(sources, wanted, queries_follow);
  } catch (const problog::Tabling::DependsOnCaller&) {
    return problog::Reader{interrupt, true}.read(sources, wanted, queries_follow);
  }
}

}  // namespace tiltsat
