#include "problem/ablation.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace tiltsat {
namespace {

Quartiles quartiles_of(std::vector<double> values) {
  // An undefined cost counts as the worst.
  std::ranges::sort(values, {}, [](double value) { return std::isnan(value) ? HUGE_VAL : value; });
  const auto at = [&](double share) {
    const double place = share * static_cast<double>(values.size() - 1);
    return std::lerp(values[static_cast<std::size_t>(place)],
                     values[static_cast<std::size_t>(std::ceil(place))], place - std::floor(place));
  };
  return {at(0.25), at(0.5), at(0.75)};
}

}  // namespace

std::vector<AblationRow> summarize(std::span<const AblationRun> runs) {
  std::vector<AblationRow> rows;
  std::vector<std::vector<TracePoint>> ends;
  std::map<std::pair<std::string_view, std::string_view>, std::size_t> row_of;
  for (const AblationRun& run : runs) {
    if (run.trace.empty()) continue;
    const auto [entry, is_new] = row_of.try_emplace({run.file, run.policy}, rows.size());
    if (is_new) rows.push_back({run.file, run.policy});
    ends.resize(rows.size());
    ++rows[entry->second].runs;
    rows[entry->second].reached += run.reached ? 1 : 0;
    ends[entry->second].push_back(run.trace.back());
  }
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (std::size_t figure = 0; figure < TracePoint::kNames.size(); ++figure) {
      std::vector<double> values;
      for (const TracePoint& end : ends[row]) values.push_back(end.values()[figure]);
      rows[row].figures[figure] = quartiles_of(std::move(values));
    }
  }
  return rows;
}

}  // namespace tiltsat
