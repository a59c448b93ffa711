#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nanobind/ndarray.h>

#include "python/bindings/support.hpp"

namespace tiltsat::python {
namespace {

using Included = std::tuple<nb::bytes, nb::bytes, NamedBytes>;

nb::bytes to_bytes(const std::string& text) { return nb::bytes{text.data(), text.size()}; }
NamedBytes from_source(const Source& source) {
  return {to_bytes(source.name), to_bytes(source.text)};
}

// The Python problem keeps `callable` alive, so copies of the function need no GIL.
CostFunction wrap(nb::handle callable) {
  return [callable](std::span<const double> frequencies, std::span<double> slopes) {
    const nb::gil_scoped_acquire held;
    const nb::bytes raw{frequencies.data(), frequencies.size_bytes()};
    const auto [value, gradient] =
        nb::cast<std::pair<double, nb::ndarray<const double, nb::ndim<1>, nb::c_contig>>>(
            callable(raw));
    if (gradient.size() != slopes.size())
      throw UsageError{fmt::format("a cost over {} formulas returned {} slopes", slopes.size(),
                                   gradient.size())};
    std::copy_n(gradient.data(), slopes.size(), slopes.begin());
    return value;
  };
}

using Strings = std::vector<std::string>;

nb::tuple load_problem(const std::vector<NamedBytes>& texts,
                       const std::vector<Included>& known_files, const std::string& format,
                       Strings constants, Strings targets, Strings costs,
                       const std::vector<std::pair<Strings, nb::handle>>& coded, Strings evidence,
                       Strings queries, bool allow_scripts, std::string interpreter) {
  std::vector<Source> sources;
  sources.reserve(texts.size());
  for (const NamedBytes& text : texts) sources.push_back(to_source(text));
  IncludedFiles files;
  for (const auto& [from, written, source] : known_files)
    files[{to_string(from), to_string(written)}] = to_source(source);

  Interrupt interrupt;
  LoadOptions options{choose("format", kInputFormats, format),
                      std::move(constants),
                      std::move(targets),
                      std::move(costs),
                      {},
                      std::move(evidence),
                      std::move(queries),
                      allow_scripts,
                      std::move(interpreter),
                      &files,
                      &interrupt};
  for (const auto& [formulas, callable] : coded)
    options.coded_costs.push_back({formulas, wrap(callable)});
  Problem problem = run_released(interrupt, {}, [&] { return load(sources, options); });

  std::vector<Included> included;
  for (const auto& [key, source] : files)
    included.emplace_back(to_bytes(key.first), to_bytes(key.second), from_source(source));
  return nb::make_tuple(std::move(problem), included);
}

using Clauses = std::vector<std::vector<int>>;

void append_clause(std::span<const int> clause, std::string& text) {
  for (const int number : clause) {
    if (number == 0) throw InputError{"0 is not a literal"};
    text.append(fmt::format_int{number}.c_str()) += ' ';
  }
  text += "0\n";
}

nb::bytes dimacs_text(const Clauses& clauses, std::int64_t variables) {
  std::string text;
  for (const std::vector<int>& clause : clauses) {
    append_clause(clause, text);
    for (const int number : clause) variables = std::max(variables, std::abs(std::int64_t{number}));
  }
  return to_bytes(fmt::format("p cnf {} {}\n{}", variables, clauses.size(), text));
}

nb::bytes wcnf_text(const Clauses& hard, const Clauses& soft, const std::vector<Penalty>& weights) {
  std::string text;
  for (const std::vector<int>& clause : hard) append_clause(clause, text += "h ");
  for (std::size_t c = 0; c < soft.size(); ++c)
    append_clause(soft[c], text.append(fmt::format_int{weights.at(c)}.c_str()) += ' ');
  return to_bytes(text);
}

}  // namespace

void bind_problem(nb::module_& module) {
  nb::class_<Problem>(module, "Problem")
      .def("atoms",
           [](const Problem& problem) {
             nb::list names;
             for (std::uint32_t i = 0; i < problem.shown.size(); ++i)
               names.append(to_text(problem.shown.name(i)));
             return names;
           })
      .def("targets",
           [](const Problem& problem) {
             nb::list targets;
             for (const Target& target : problem.targets)
               targets.append(nb::make_tuple(to_text(target.name), target.probability));
             return targets;
           })
      .def("evaluations",
           [](const Problem& problem) { return to_texts(problem.evaluations.texts); })
      .def("warnings", [](const Problem& problem) { return to_texts(problem.warnings); });
  module.def("load", load_problem);
  module.def("dimacs", dimacs_text);
  module.def("wcnf", wcnf_text);
  module.def("decode",
             [](const NamedBytes& source) { return from_source(decoded(to_source(source))); });
  module.def("read", [](const nb::bytes& path) {
    Interrupt unused;
    return from_source(
        run_released(unused, {}, [name = to_string(path)] { return read_source(name); }));
  });
}

}  // namespace tiltsat::python
