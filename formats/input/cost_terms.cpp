#include "formats/input/cost_terms.hpp"

#include <fmt/format.h>

#include "cost/squares.hpp"
#include "formats/input/atoms.hpp"
#include "formats/input/term_parser.hpp"
#include "formats/input/terms.hpp"

namespace tiltsat {

std::optional<double> parse_constant(std::string_view text) {
  ExpressionGraph graph;
  try {
    return graph.constant_value(parse_term(text, graph, [](std::string_view) { return 0U; }));
  } catch (const TextError&) {
    return std::nullopt;
  }
}

double parse_probability(std::string_view text) {
  const std::optional<double> value = parse_constant(text);
  if (!value || !(*value >= 0 && *value <= 1))
    throw TextError{in_quotes(trim(text)) + " is not a probability between 0 and 1"};
  return *value;
}

void add_term(std::string_view text, const Problem& problem, Terms& terms) {
  terms.texts.emplace_back(trim(text));
  terms.roots.push_back(parse_term(text, terms.graph, [&](std::string_view written) {
    const NamedAtom atom = resolve_atom(problem, written);
    return terms.atoms.add(atom.name, atom.lit);
  }));
}

void add_cost_term(std::string_view text, Problem& problem) {
  ExpressionGraph graph;
  std::vector<std::string_view> atoms;
  const NodeId term = parse_term(text, graph, [&](std::string_view written) {
    atoms.push_back(written);
    return static_cast<std::uint32_t>(atoms.size() - 1);
  });
  ++problem.cost_terms;
  const auto errors = as_squared_errors(graph, term);
  if (!errors) return add_term(text, problem, problem.general_terms);
  for (const auto [which, target, weight] : *errors) {
    NamedAtom atom = resolve_atom(problem, atoms[which]);
    if (target < 0 || target > 1)
      throw TextError{
          fmt::format("the target {} of {} is not between 0 and 1", target, in_quotes(atom.name))};
    problem.targets.push_back({std::move(atom.name), atom.lit, target, weight});
  }
}

void read_appendix(Scanner& scanner, Problem& problem) {
  while (scanner.skip_space()) {
    const std::string_view keyword = scanner.peek_word();
    if (keyword != "c" && !starts_appendix(keyword))
      scanner.fail("expected a 'pats' or 'cost' line, found " + in_quotes(keyword));
    scanner.word();
    std::string rest{scanner.rest_of_line()};
    try {
      if (keyword == "cost") add_cost_term(rest, problem);
      if (keyword != "pats") continue;
      std::ranges::replace(rest, '\t', ' ');
      for (const std::string_view atom : split_outside_brackets(rest, ' '))
        if (!atom.empty()) problem.parameters.push_back(resolve_atom(problem, atom).lit);
    } catch (const TextError& error) {
      scanner.fail(error.what());
    }
  }
}

}  // namespace tiltsat
