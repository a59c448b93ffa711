#include "formats/output/maxsat.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace tiltsat {
namespace {

// Written by hand, as a tree of millions of strings would dwarf the solution.
std::string maxsat_json(const MaxSatResult& result, bool with_model) {
  std::vector<std::uint32_t> true_variables;
  for (std::uint32_t var = 1; var < result.values.size(); ++var)
    if (result.values[Var{var}] != 0) true_variables.push_back(var);
  const std::string model =
      fmt::format(R"({{"atoms":[{0}{1}{0}]}})", true_variables.empty() ? "" : "\"",
                  fmt::join(true_variables, "\",\""));
  return fmt::format(R"({{"version":1,"status":"{}","cost":{},"lower_bound":{},"models":[{}]}})"
                     "\n",
                     status_name(status_of(result)),
                     result.cost ? std::to_string(*result.cost) : "null", result.lower_bound,
                     with_model ? model : "");
}

std::string maxsat_csv(const MaxSatResult& result, bool with_model) {
  std::string header = "Cost";
  std::string row = result.cost ? std::to_string(*result.cost) : "";
  for (std::uint32_t var = 1; with_model && var < result.values.size(); ++var) {
    header.append(",").append(fmt::format_int{var}.c_str());
    row += result.values[Var{var}] != 0 ? ",1" : ",0";
  }
  return header + '\n' + (result.cost ? row + '\n' : "");
}

std::string_view verdict_of(const MaxSatResult& result) {
  if (result.unsatisfiable) return "UNSATISFIABLE";
  if (!result.cost) return "UNKNOWN";
  return result.is_optimal() ? "OPTIMUM FOUND" : "SATISFIABLE";
}

std::string maxsat_text(const MaxSatResult& result, bool with_model) {
  std::string text = fmt::format("s {}\n", verdict_of(result));
  if (!with_model) return text;
  text += "v ";
  for (std::uint32_t var = 1; var < result.values.size(); ++var)
    text += result.values[Var{var}] != 0 ? '1' : '0';
  return text + '\n';
}

}  // namespace

Status status_of(const MaxSatResult& result) {
  if (result.unsatisfiable) return Status::unsatisfiable;
  return result.is_optimal() ? Status::done : Status::limit;
}

void write_improvement(Penalty cost, OutputFile& file, const WriterOptions& options) {
  if (options.format != OutputFormat::text) return;
  file.write(fmt::format("o {}\n", cost));
  file.flush();
}

void write_maxsat(const MaxSatResult& result, OutputFile& file, const WriterOptions& options) {
  const auto spell = options.format == OutputFormat::text  ? maxsat_text
                     : options.format == OutputFormat::csv ? maxsat_csv
                                                           : maxsat_json;
  file.write(spell(result, result.cost && !options.quiet));
}

}  // namespace tiltsat
