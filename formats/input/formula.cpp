#include "formats/input/formula.hpp"

#include <array>
#include <functional>

#include "formats/input/atoms.hpp"
#include "formats/input/cost_terms.hpp"
#include "formats/input/scanner.hpp"
#include "formats/input/terms.hpp"
#include "problem/errors.hpp"

namespace tiltsat {
namespace {

// What a formula is built from.
struct Vocabulary {
  std::function<Lit(std::string_view)> atom;
  std::function<Lit(std::span<const Lit>)> all_of;
  std::function<bool(std::string_view)> is_known;
  bool minus_negates;
};

class FormulaParser {
 public:
  FormulaParser(std::string_view text, Vocabulary vocabulary)
      : rest_{text}, vocabulary_{std::move(vocabulary)} {}

  Lit parse() {
    const Lit result = equivalence(0);
    if (!trim(rest_).empty())
      throw TextError{"expected a connective, such as '&' or '|', before " +
                      in_quotes(trim(rest_))};
    return result;
  }

 private:
  bool accept(std::string_view symbol) {
    rest_ = trim(rest_);
    if (!rest_.starts_with(symbol)) return false;
    const std::string_view after = rest_.substr(symbol.size());
    if (is_lower(symbol[0]) && (after.empty() || !(is_space(after[0]) || after[0] == '(')))
      return false;
    rest_ = after;
    return true;
  }

  Lit both(Lit a, Lit b) const { return vocabulary_.all_of(std::array{a, b}); }
  Lit same(Lit a, Lit b) const {
    const Lit forward = ~both(a, ~b);
    return both(forward, ~both(~a, b));
  }

  Lit equivalence(int depth) {
    if (depth > kDeepestNesting) throw TextError{"the formula is nested too deeply"};
    Lit result = implication(depth);
    while (accept("<->") || accept("iff")) result = same(result, implication(depth));
    return result;
  }

  // It fails if the premises hold and the conclusion, which goes last, does not.
  Lit implication(int depth) {
    std::vector<Lit> parts{disjunction(depth)};
    if (!trim(rest_).starts_with("<->") && accept("<-")) {
      parts.insert(parts.begin(), disjunction(depth));
    } else {
      while (accept("->") || accept("implies")) parts.push_back(disjunction(depth));
    }
    parts.back() = ~parts.back();
    return ~vocabulary_.all_of(parts);
  }

  Lit disjunction(int depth) {
    std::vector<Lit> failures{~parity(depth)};
    while (accept("|") || accept("or")) failures.push_back(~parity(depth));
    return ~vocabulary_.all_of(failures);
  }

  Lit parity(int depth) {
    Lit result = conjunction(depth);
    while (accept("^") || accept("xor")) result = same(result, ~conjunction(depth));
    return result;
  }

  Lit conjunction(int depth) {
    std::vector<Lit> operands{literal(depth)};
    while (accept("&") || accept("and")) operands.push_back(literal(depth));
    return vocabulary_.all_of(operands);
  }

  Lit literal(int depth) {
    bool negated = false;
    while (accept("not") || accept("\\+") || (vocabulary_.minus_negates && accept("-")))
      negated = !negated;
    if (!accept("(")) return atom() ^ negated;
    const Lit inner = equivalence(depth + 1);
    if (!accept(")")) throw TextError{"a bracket is not closed"};
    return inner ^ negated;
  }

  Lit atom() {
    // A feature name may hold an arrow. The limit keeps a long chain of them linear.
    constexpr std::size_t kLongestName = 200;
    std::size_t end = word_end(rest_, true);
    const std::string_view longest =
        rest_.substr(0, word_end(rest_.substr(0, kLongestName), false));
    if (longest.size() > end && vocabulary_.is_known(longest)) end = longest.size();
    if (end == 0) throw TextError{"an atom is missing"};
    const Lit lit = vocabulary_.atom(rest_.substr(0, end));
    rest_.remove_prefix(end);
    return lit;
  }

  static std::size_t word_end(std::string_view text, bool at_arrows) {
    std::size_t end = 0;
    while (end < text.size() && !is_space(text[end])) {
      const std::string_view rest = text.substr(end);
      if (rest[0] == '&' || rest[0] == '|' || rest[0] == ')') break;
      if (at_arrows && (rest[0] == '^' || rest.starts_with("->") || rest.starts_with("<-"))) break;
      if (rest[0] == '(') {
        end = bracket_end(text, end).value_or(text.size());
      } else {
        end = rest[0] == '"' ? string_end(text, end) : end + 1;
      }
    }
    return end;
  }

  std::string_view rest_;
  Vocabulary vocabulary_;
};

}  // namespace

Lit parse_formula(std::string_view text, Problem& problem) {
  // A feature name may hold any character, so an exact match comes first.
  if (const auto atom = find_atom(problem, text)) return atom->lit;
  const Vocabulary vocabulary{
      [&](std::string_view atom) {
        return problem.formula_atoms.emplace_back(resolve_atom(problem, atom).lit);
      },
      [&](std::span<const Lit> lits) { return problem.program.all_of(lits); },
      [&](std::string_view word) { return find_atom(problem, word).has_value(); },
      problem.dialect == Dialect::dimacs};
  return FormulaParser{text, vocabulary}.parse();
}

Formulas read_formulas(std::span<const std::string> texts,
                       std::span<const std::string> first_atoms) {
  Formulas formulas;
  for (const std::string& name : first_atoms) {
    if (formulas.atoms().find(name)) throw InputError{"two variables are named " + in_quotes(name)};
    formulas.atom(name);
  }
  const Vocabulary vocabulary{
      [&](std::string_view atom) {
        const bool is_known = formulas.atoms().find(atom).has_value();
        return formulas.atom(is_known ? std::string{atom} : unquote(without_spaces(atom)));
      },
      [&](std::span<const Lit> lits) { return formulas.all_of(lits); },
      [&](std::string_view word) { return formulas.atoms().find(word).has_value(); }, true};
  for (const std::string& text : texts) {
    try {
      formulas.add(FormulaParser{text, vocabulary}.parse());
    } catch (const TextError& error) {
      throw InputError{in_quotes(text) + ": " + error.what()};
    }
  }
  return formulas;
}

void list_atoms(std::string_view formula, std::vector<std::string>& atoms) {
  const Vocabulary vocabulary{[&](std::string_view atom) {
                                atoms.emplace_back(atom);
                                return kTrue;
                              },
                              [](std::span<const Lit>) { return kTrue; },
                              [](std::string_view) { return false; }, false};
  FormulaParser{formula, vocabulary}.parse();
}

void add_formula_target(std::string_view text, Problem& problem) {
  const std::size_t equals = text.rfind('=');
  if (equals == std::string_view::npos) throw TextError{"expected FORMULA=PROBABILITY"};
  const std::string_view formula = trim(text.substr(0, equals));
  const double probability = parse_probability(text.substr(equals + 1));
  problem.add_target({std::string{formula}, parse_formula(formula, problem), probability});
}

}  // namespace tiltsat
