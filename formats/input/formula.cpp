#include "formats/input/formula.hpp"

#include <functional>

#include <vector>

#include "formats/input/atoms.hpp"
#include "formats/input/cost_terms.hpp"
#include "formats/input/scanner.hpp"
#include "formats/input/terms.hpp"

namespace tiltsat {
namespace {

class FormulaParser {
 public:
  using Resolver = std::function<Lit(std::string_view atom)>;

  FormulaParser(std::string_view text, Problem& problem, Resolver resolve)
      : rest_{text}, problem_{problem}, resolve_{std::move(resolve)} {}

  Lit parse() {
    const Lit result = disjunction(0);
    if (!trim(rest_).empty())
      throw TextError{"expected '&' or '|' before " + in_quotes(trim(rest_))};
    return result;
  }

 private:
  bool accept(char symbol) { return accept_symbol(rest_, symbol); }

  bool accept_negation() {
    if (problem_.dialect == Dialect::dimacs && accept('-')) return true;
    rest_ = trim(rest_);
    if (rest_.starts_with("\\+")) return accept('\\') && accept('+');
    if (!rest_.starts_with("not") || rest_.size() == 3) return false;
    if (!is_space(rest_[3]) && rest_[3] != '(') return false;
    rest_.remove_prefix(3);
    return true;
  }

  Lit disjunction(int depth) {
    if (depth > kDeepestNesting) throw TextError{"the formula is nested too deeply"};
    std::vector<Lit> operands{conjunction(depth)};
    while (accept('|')) operands.push_back(conjunction(depth));
    return problem_.program.any_of(operands);
  }

  Lit conjunction(int depth) {
    std::vector<Lit> operands{literal(depth)};
    while (accept('&')) operands.push_back(literal(depth));
    return problem_.program.all_of(operands);
  }

  Lit literal(int depth) {
    bool negated = false;
    while (accept_negation()) negated = !negated;
    if (!accept('(')) return atom() ^ negated;
    const Lit inner = disjunction(depth + 1);
    if (!accept(')')) throw TextError{"a bracket is not closed"};
    return inner ^ negated;
  }

  Lit atom() {
    std::size_t end = 0;
    while (end < rest_.size() && !is_space(rest_[end]) &&
           std::string_view{"&|)"}.find(rest_[end]) == std::string_view::npos) {
      if (rest_[end] == '(') {
        end = bracket_end(rest_, end).value_or(rest_.size());
      } else {
        end = rest_[end] == '"' ? string_end(rest_, end) : end + 1;
      }
    }
    if (end == 0) throw TextError{"an atom is missing"};
    const Lit lit = resolve_(rest_.substr(0, end));
    rest_.remove_prefix(end);
    return lit;
  }

  std::string_view rest_;
  Problem& problem_;
  Resolver resolve_;
};

}  // namespace

Lit parse_formula(std::string_view text, Problem& problem) {
  // A feature name may hold any character, so an exact match comes first.
  if (const auto atom = find_atom(problem, text)) return atom->lit;
  const auto resolve = [&](std::string_view atom) {
    return problem.formula_atoms.emplace_back(resolve_atom(problem, atom).lit);
  };
  return FormulaParser{text, problem, resolve}.parse();
}

void list_atoms(std::string_view formula, std::vector<std::string>& atoms) {
  Problem scratch;
  const auto note = [&](std::string_view atom) {
    atoms.emplace_back(atom);
    return kTrue;
  };
  FormulaParser{formula, scratch, note}.parse();
}

void add_formula_target(std::string_view text, Problem& problem) {
  const std::size_t equals = text.rfind('=');
  if (equals == std::string_view::npos) throw TextError{"expected FORMULA=PROBABILITY"};
  const std::string_view formula = trim(text.substr(0, equals));
  const double probability = parse_probability(text.substr(equals + 1));
  problem.add_target({std::string{formula}, parse_formula(formula, problem), probability});
}

}  // namespace tiltsat
