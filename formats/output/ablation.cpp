#include "formats/output/ablation.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formats/output/csv.hpp"
#include "formats/output/json.hpp"

namespace tiltsat {

std::string ablation_table(std::span<const AblationRun> runs) {
  std::vector<std::vector<std::string>> lines{{"file", "policy", "reached"}};
  lines.front().insert(lines.front().end(), TracePoint::kNames.begin(), TracePoint::kNames.end());
  const auto spell = [](double value, int digits) {
    return value >= 9.5 ? fmt::format("{:.0f}", value) : fmt::format("{:.{}g}", value, digits);
  };
  for (const AblationRow& row : summarize(runs)) {
    std::vector<std::string>& cells = lines.emplace_back();
    cells = {row.file, row.policy, fmt::format("{}/{}", row.reached, row.runs)};
    for (const auto [lower, median, upper] : row.figures)
      cells.push_back(spell(median, 2) +
                      (upper > lower ? " ±" + spell((upper - lower) / 2, 1) : ""));
  }
  std::vector<std::size_t> widths(lines.front().size());
  for (const auto& cells : lines)
    for (std::size_t i = 0; i < cells.size(); ++i) widths[i] = std::max(widths[i], cells[i].size());
  std::string text;
  for (const auto& cells : lines) {
    for (std::size_t i = 0; i + 1 < cells.size(); ++i)
      text += fmt::format("{:<{}}  ", cells[i], widths[i]);
    text += cells.back() + '\n';
  }
  return text;
}

void write_ablation(std::span<const AblationRun> runs, const Ending& ending, OutputFile& file,
                    OutputFormat format) {
  if (format == OutputFormat::text) return file.write(ablation_table(runs));
  if (format != OutputFormat::csv)
    return write_json(runs, ending, file, format == OutputFormat::jsonl);
  file.write(fmt::format("file,policy,seed,{}\n", fmt::join(TracePoint::kNames, ",")));
  for (const AblationRun& run : runs)
    for (const TracePoint& point : run.trace)
      file.write(fmt::format("{},{},{},{}\n", csv_field(run.file), csv_field(run.policy), run.seed,
                             fmt::join(point.values(), ",")));
}

}  // namespace tiltsat
