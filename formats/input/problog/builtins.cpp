#include "formats/input/problog/builtins.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "formats/input/problog/arithmetic.hpp"
#include "formats/input/problog/database.hpp"
#include "formats/input/terms.hpp"

namespace tiltsat::problog {
namespace {

bool lists(std::string_view words, std::string_view name) {
  if (name.empty()) return false;
  for (std::size_t at = 0; (at = words.find(name, at + 1)) != std::string_view::npos;)
    if (words[at - 1] == ' ' && words[at + name.size()] == ' ') return true;
  return false;
}

// Per arity. Each word has a space on either side.
constexpr std::array<std::string_view, 3> kTests{" true fail false ",
                                                 " var nonvar ground atom number integer float ",
                                                 " = \\= == \\== is < > =< >= =:= =\\= length "};

constexpr std::string_view kUnsupported =
    " ! -> :: :- =.. @< @> @=< @>= all all_or_none arg assert assertz atom_number atomic call "
    "call_nc callable clause compare compound consult debugprint delete findall flatten forall "
    "functor intersection is_list is_set last list_to_set max_list memberchk min_list nl nocache "
    "nth0 nth1 numbervars numlist once permutation plus possible prefix retract reverse "
    "sample_uniform1 select_uniform select_weighted sort subquery subset subsumes_term subtract "
    "succ "
    "sum_list try_call union write writeln writenl ";

bool has_type(const TermStore& terms, std::string_view type, TermId term) {
  const Kind kind = terms.kind(term);
  if (type == "var" || type == "nonvar") return (kind == Kind::variable) == (type == "var");
  if (type == "ground") return terms.is_ground(term);
  if (type == "atom") return kind == Kind::compound && terms.arity(term) == 0;
  return (kind == Kind::integer && type != "float") || (kind == Kind::real && type != "integer");
}

TermId length_of(TermStore& terms, TermId list) {
  std::int64_t length = 0;
  for (; terms.is(list, ".", 2); list = terms.argument(list, 1)) ++length;
  if (!terms.is(list, "[]", 0)) throw TextError{"length/2 is supported for complete lists only"};
  return terms.integer(length);
}

}  // namespace

std::optional<Builtin> find_builtin(const TermStore& terms, TermId goal) {
  if (terms.is(goal, ",", 2)) return Builtin::conjunction;
  if (terms.is(goal, ";", 2)) return Builtin::disjunction;
  if (terms.is(goal, "\\+", 1)) return Builtin::negation;
  if (terms.is(goal, "call", 1)) return Builtin::call;
  if (terms.is(goal, "between", 3)) return Builtin::between;
  if (terms.is(goal, kToss, 2)) return Builtin::toss;
  if (terms.arity(goal) < kTests.size() && lists(kTests.at(terms.arity(goal)), terms.name(goal)))
    return Builtin::test;
  return std::nullopt;
}

bool is_unsupported(const TermStore& terms, TermId goal) {
  return lists(kUnsupported, terms.name(goal));
}

bool passes(TermStore& terms, Unifier& unifier, TermId goal) {
  const std::string_view name = terms.name(goal);
  if (terms.arity(goal) == 0) return name == "true";
  const TermId left = terms.argument(goal, 0);
  if (terms.arity(goal) == 1) return has_type(terms, name, left);
  const TermId right = terms.argument(goal, 1);
  if (name == "=") return unifier.unify({left}, {right});
  if (name == "\\=") {
    Unifier trial{terms};
    trial.reset(terms.variable_count(goal));
    return !trial.unify({left}, {right});
  }
  if (name == "==" || name == "\\==") return (left == right) == (name == "==");
  if (name == "is") return unifier.unify({left}, {evaluate(terms, right)});
  if (name == "length") return unifier.unify({length_of(terms, left)}, {right});
  const std::partial_ordering order = compare_values(terms, left, right);
  if (name == "=:=" || name == "=\\=") return std::is_eq(order) == (name == "=:=");
  if (name == "<" || name == ">=") return std::is_lt(order) == (name == "<");
  return std::is_gt(order) == (name == ">");
}

}  // namespace tiltsat::problog
