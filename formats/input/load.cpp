#include "formats/input/load.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "formats/input/aspif.hpp"
#include "formats/input/cost_terms.hpp"
#include "formats/input/dimacs.hpp"
#include "formats/input/formula.hpp"
#include "formats/input/grounder.hpp"
#include "formats/input/problog/reader.hpp"
#include "formats/input/term_parser.hpp"
#include "formats/input/terms.hpp"
#include "problem/errors.hpp"

namespace tiltsat {
namespace {

InputFormat detect_format(const Source& source) {
  if (looks_like_aspif(source)) return InputFormat::aspif;
  if (looks_like_dimacs(source)) return InputFormat::dimacs;
  std::string name = source.name;
  for (char& c : name) c = is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c;
  std::filesystem::path path = name;
  for (const char* compressed : {".gz", ".bz2", ".xz", ".lzma", ".zst"})
    if (path.extension() == compressed) path.replace_extension();
  const std::filesystem::path extension = path.extension();
  if (extension == ".cnf" || extension == ".pcnf" || extension == ".dimacs")
    return InputFormat::dimacs;
  if (extension == ".aspif") return InputFormat::aspif;
  if (extension == ".wcnf") throw InputError{source.name + ": " + kWcnfRefusal};
  return extension == ".pl" ? InputFormat::problog : InputFormat::lp;
}

Problem read_programs(std::span<const Source> sources, const LoadOptions& options) {
  const Rewriting program = rewrite(sources, options.allow_scripts, options.included);
  Grounding grounding = ground(program, options.constants, options.python, *options.interrupt);
  Problem problem = read_aspif({sources.front().name, std::move(grounding.aspif)}, &program);
  if (!grounding.messages.empty()) problem.warnings.push_back(std::move(grounding.messages));
  return problem;
}

template <class Action>
void apply_option(std::string_view option, std::span<const std::string> values, Action action) {
  for (const std::string& value : values) {
    try {
      action(value);
    } catch (const TextError& error) {
      throw InputError{fmt::format("{} {}: {}", option, in_quotes(value), error.what())};
    }
  }
}

// ProbLog is grounded from its goals down, so the options' atoms must be known beforehand.
std::vector<std::string> atoms_in(const LoadOptions& options) {
  std::vector<std::string> atoms;
  const auto in_formula = [&](std::string_view text) { list_atoms(text, atoms); };
  apply_option("--query", options.queries, in_formula);
  apply_option("--evidence", options.evidence, in_formula);
  for (const CodedCost& cost : options.coded_costs)
    apply_option("--cost", cost.formulas, in_formula);
  apply_option("--target", options.targets,
               [&](std::string_view text) { in_formula(text.substr(0, text.rfind('='))); });
  apply_option("--cost", options.costs, [&](std::string_view text) {
    ExpressionGraph graph;
    parse_term(text, graph, [&](std::string_view atom) {
      atoms.emplace_back(atom);
      return 0U;
    });
  });
  return atoms;
}

Problem read_sources(std::span<const Source> sources, const LoadOptions& options) {
  const auto format_of = [&](const Source& source) {
    return options.format == InputFormat::automatic ? detect_format(source) : options.format;
  };
  const InputFormat format = format_of(sources.front());
  const bool is_ground = format == InputFormat::dimacs || format == InputFormat::aspif;
  if (is_ground && sources.size() > 1)
    throw UsageError{sources.front().name + " is DIMACS or aspif, so it must be the only input"};
  for (const Source& source : sources.subspan(1))
    if (format_of(source) != format)
      throw UsageError{
          fmt::format("{} and {} are in different languages", sources.front().name, source.name)};
  if (format == InputFormat::lp) return read_programs(sources, options);

  if (!options.constants.empty())
    throw UsageError{"-c sets constants of programs in clingo's language, which " +
                     sources.front().name + " is not"};
  if (format == InputFormat::problog)
    return read_problog(sources, atoms_in(options), !options.queries.empty(), *options.interrupt);
  return format == InputFormat::dimacs ? read_dimacs(sources.front()) : read_aspif(sources.front());
}

}  // namespace

Problem load(std::span<const Source> sources, const LoadOptions& options) {
  if (sources.empty()) throw UsageError{"there is no input"};
  // What a failed export or an upstream command leaves must not pass for the empty program.
  if (std::ranges::all_of(sources, [](const Source& source) { return trim(source.text).empty(); }))
    throw InputError{sources.front().name + ": the input is empty"};
  Problem problem = read_sources(sources, options);
  apply_option("--target", options.targets,
               [&](std::string_view text) { add_formula_target(text, problem); });
  apply_option("--cost", options.costs,
               [&](std::string_view text) { add_cost_term(text, problem); });
  for (const auto& [formulas, function] : options.coded_costs) {
    CodedTerm& term = problem.coded_terms.emplace_back(CodedTerm{{}, function});
    ++problem.cost_terms;
    apply_option("--cost", formulas, [&](std::string_view text) {
      term.inputs.push_back(problem.general_terms.atoms.add(text, parse_formula(text, problem)));
    });
  }
  apply_option("--evidence", options.evidence, [&](std::string_view text) {
    problem.evidence.push_back(parse_formula(text, problem));
  });
  apply_option("--query", options.queries, [&](std::string_view text) {
    problem.queries.add(trim(text), parse_formula(text, problem));
  });
  return problem;
}

Problem load_files(std::span<const std::string> paths, const LoadOptions& options) {
  std::vector<Source> sources;
  for (const std::string& path : paths) sources.push_back(read_source(path));
  if (paths.empty()) sources.push_back(read_source("-"));
  return load(sources, options);
}

}  // namespace tiltsat
