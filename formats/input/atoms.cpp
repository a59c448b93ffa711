#include "formats/input/atoms.hpp"

#include <fmt/format.h>

#include "formats/input/scanner.hpp"
#include "formats/input/terms.hpp"

namespace tiltsat {
namespace {

std::optional<NamedAtom> find_variable(const Problem& problem, std::string_view number) {
  const auto var = parse_number<std::uint32_t>(number);
  if (!var || *var == 0 || *var > problem.program.free_atoms()) return std::nullopt;
  return NamedAtom{std::to_string(*var), Lit{Var{*var}}};
}

std::optional<NamedAtom> find_name(const Problem& problem, std::string name) {
  const std::optional<Lit> lit = problem.names.find(name);
  return lit ? std::optional{NamedAtom{std::move(name), *lit}} : std::nullopt;
}

}  // namespace

std::optional<NamedAtom> find_atom(const Problem& problem, std::string_view written) {
  written = trim(written);
  if (problem.dialect == Dialect::asp) {
    if (auto atom = find_name(problem, without_spaces(written))) return atom;
    return find_name(problem, without_spaces(unquote(written)));
  }
  if (auto atom = find_variable(problem, written.substr(written.starts_with('v') ? 1 : 0)))
    return atom;
  auto feature = find_name(problem, unquote(written));
  if (feature && feature->lit == kAmbiguous)
    throw TextError{in_quotes(written) + " names several variables; use a number"};
  return feature;
}

NamedAtom resolve_atom(const Problem& problem, std::string_view written) {
  if (auto atom = find_atom(problem, written)) return std::move(*atom);
  std::string message = "unknown atom " + in_quotes(trim(written));
  if (const auto close = problem.names.closest(unquote(trim(written))))
    throw TextError{fmt::format("{}; did you mean {}?", message, in_quotes(*close))};
  if (problem.dialect == Dialect::dimacs)
    throw TextError{
        fmt::format("{}; the variables are 1 to {}", message, problem.program.free_atoms())};
  throw TextError{message + "; it is misspelt, or no rule can derive it, or aspif input hides it"};
}

}  // namespace tiltsat
