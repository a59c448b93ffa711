#include "formats/output/queries.hpp"

#include <fmt/format.h>

#include "formats/output/csv.hpp"
#include "formats/output/json.hpp"

namespace tiltsat {
namespace {

// The layout is ProbLog's, with further columns where there is more to say.
void write_text(const InferResult& result, OutputFile& file) {
  for (const QueryResult& query : result.queries) {
    std::string line =
        fmt::format("{}:\t{:.{}g}", query.query, query.probability, query.error > 0 ? 6 : 10);
    if (query.error > 0) line += fmt::format("\t+/- {:.2g}", query.error);
    if (query.bounds)
      line += fmt::format("\t[{:.8g}, {:.8g}]", query.bounds->first, query.bounds->second);
    file.write(line + '\n');
  }
}

void write_csv(const InferResult& result, OutputFile& file) {
  const bool has_bounds = !result.queries.empty() && result.queries.front().bounds;
  file.write(has_bounds ? "query,probability,exact,error,lower,upper\n"
                        : "query,probability,exact,error\n");
  for (const QueryResult& query : result.queries) {
    file.write(fmt::format("{},{},{},{}", csv_field(query.query), query.probability, query.exact,
                           query.error));
    file.write(has_bounds ? fmt::format(",{},{}\n", query.bounds->first, query.bounds->second)
                          : "\n");
  }
}

}  // namespace

void write_queries(const InferResult& result, OutputFile& file, OutputFormat format) {
  if (format == OutputFormat::text) return write_text(result, file);
  if (format == OutputFormat::csv) return write_csv(result, file);
  write_json(result, file, format == OutputFormat::jsonl);
}

}  // namespace tiltsat
