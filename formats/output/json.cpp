#include "formats/output/json.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <unordered_map>

#include "formats/output/name_list.hpp"

namespace tiltsat {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kFormatVersion = 1;

std::string dump(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json start_summary(Status status, std::uint64_t size) {
  return {{"version", kFormatVersion}, {"status", status_name(status)}, {"sample_size", size}};
}

void describe(const Ending& ending, Json& summary) {
  if (!ending.detail.empty()) summary["detail"] = ending.detail;
  if (ending.status == Status::infeasible) {
    summary["conflict"] = ending.conflict;
    summary["conflict_is_minimal"] = ending.conflict_is_minimal;
  }
  if (ending.coins_are_independent) summary["coins_independent"] = *ending.coins_are_independent;
  if (!ending.notes.empty()) summary["notes"] = ending.notes;
}

std::string dump(const QueryResult& query) {
  Json entry{{"query", query.query},
             {"probability", query.probability},
             {"exact", query.exact},
             {"error", query.error}};
  if (query.bounds) {
    entry["lower"] = query.bounds->first;
    entry["upper"] = query.bounds->second;
  }
  return dump(entry);
}

// Models are printed straight from their rows: as JSON values they would take a hundred times the
// memory.
class AtomArrays {
 public:
  AtomArrays(const Names& atoms, OutputFile& file)
      : atoms_{atoms, ',', [](std::string_view name) { return dump(name); }}, file_{file} {}

  // Leaves the object open.
  void start_model(ModelRows::Row row) {
    file_.write(R"({"atoms":[)");
    file_.advance(atoms_.print(row, file_.reserve(atoms_.most_bytes())));
    file_.write("]");
  }

 private:
  NameList atoms_;
  OutputFile& file_;
};

class JsonLinesWriter final : public Writer {
 public:
  JsonLinesWriter(const Names& atoms, OutputFile& file) : arrays_{atoms, file}, file_{file} {}

  void write(const ModelRows& rows, std::span<const double> probabilities) override {
    for (std::size_t row = 0; row < rows.size(); ++row) {
      arrays_.start_model(rows[row]);
      if (!probabilities.empty())
        file_.write(fmt::format(R"(,"probability":{})", probabilities[row]));
      file_.write("}\n");
    }
    file_.flush_if_interactive();
  }

 private:
  AtomArrays arrays_;
  OutputFile& file_;
};

class JsonWriter final : public Writer {
 public:
  JsonWriter(const Problem& problem, OutputFile& file)
      : problem_{problem}, arrays_{problem.shown, file}, file_{file} {}

  void write(const ModelRows& rows, std::span<const double> probabilities) override {
    for (std::size_t row = 0; row < rows.size(); ++row) {
      const auto [entry, is_new] = counts_.try_emplace({rows[row].begin(), rows[row].end()});
      if (is_new) models_.push_back(&*entry);
      ++entry->second.count;
      if (!probabilities.empty()) entry->second.probability += probabilities[row];
    }
  }

  void finish(const SampleResult& result) override {
    Json summary = start_summary(result.status, result.size);
    describe(result, summary);
    summary["cost"] = result.cost;
    summary["distribution"] = result.is_exact ? "exact" : "approximate";
    summary["targets_only"] = result.targets_only;
    Json& targets = summary["targets"] = Json::array();
    for (std::size_t i = 0; i < problem_.targets.size(); ++i)
      targets.push_back({{"atom", problem_.targets[i].name},
                         {"target", problem_.targets[i].probability},
                         {"frequency", result.frequencies[i]}});
    if (result.status == Status::infeasible) summary["nearest"] = result.nearest;
    for (std::size_t i = 0; i < result.evaluations.size(); ++i)
      summary["evaluations"].push_back(
          {{"term", problem_.evaluations.texts[i]}, {"value", result.evaluations[i]}});
    if (result.drawn_from > 0) {
      summary["drawn_from"] = result.drawn_from;
      summary["seed"] = result.seed;
    }
    print(summary, result.size);
  }

  void finish(const SolveResult& result) override {
    Json summary = start_summary(result.status, result.models);
    summary["exhausted"] = result.exhausted;
    if (!result.costs.empty()) summary["optimization"] = result.costs;
    print(summary, result.models);
  }

 private:
  using Words = std::vector<std::uint64_t>;
  struct HashWords {
    std::size_t operator()(const Words& words) const {
      return std::hash<std::string_view>{}(
          {reinterpret_cast<const char*>(words.data()), words.size() * sizeof(std::uint64_t)});
    }
  };
  struct Share {
    std::uint64_t count = 0;
    double probability = 0;  // Only in a lottery.
  };
  using Counts = std::unordered_map<Words, Share, HashWords>;

  void print(const Json& summary, std::uint64_t size) {
    std::string head = dump(summary);
    head.pop_back();
    file_.write(head + R"(,"models":[)");
    for (const Counts::value_type* model : models_) {
      file_.write(model == models_.front() ? "\n" : ",\n");
      arrays_.start_model(model->first);
      auto [count, probability] = model->second;
      if (probability == 0) probability = static_cast<double>(count) / static_cast<double>(size);
      file_.write(fmt::format(R"(,"probability":{},"count":{}}})", probability, count));
    }
    file_.write("]}\n");
  }

  const Problem& problem_;
  AtomArrays arrays_;
  OutputFile& file_;
  Counts counts_;
  std::vector<const Counts::value_type*> models_;  // In the order of their first appearance.
};

}  // namespace

void write_json(const InferResult& result, OutputFile& file, bool as_lines) {
  if (as_lines) {
    for (const QueryResult& query : result.queries) file.write(dump(query) + '\n');
    return;
  }
  Json summary = start_summary(result.status, result.sample_size);
  describe(result, summary);
  if (result.circuit_size > 0) summary["circuit_size"] = result.circuit_size;
  if (result.sample_size > 0) {
    summary["effective_sample_size"] = result.effective_sample_size;
    summary["largest_weight"] = result.largest_weight;
  }
  std::string head = dump(summary);
  head.pop_back();
  file.write(head + R"(,"queries":[)");
  for (const QueryResult& query : result.queries)
    file.write((&query == result.queries.data() ? "\n" : ",\n") + dump(query));
  file.write("]}\n");
}

void write_json(std::span<const AblationRun> runs, const Ending& ending, OutputFile& file,
                bool as_lines) {
  Json points = Json::array();
  for (const AblationRun& run : runs) {
    for (const TracePoint& point : run.trace) {
      Json& entry =
          points.emplace_back(Json{{"file", run.file}, {"policy", run.policy}, {"seed", run.seed}});
      for (std::size_t i = 0; i < TracePoint::kNames.size(); ++i)
        entry[TracePoint::kNames[i]] = point.values()[i];
      if (as_lines) file.write(dump(entry) + '\n');
    }
  }
  if (as_lines) return;
  Json summary{{"version", kFormatVersion}, {"status", status_name(ending.status)}};
  describe(ending, summary);
  Json& table = summary["table"] = Json::array();
  for (const AblationRow& row : summarize(runs)) {
    Json& entry = table.emplace_back(Json{
        {"file", row.file}, {"policy", row.policy}, {"runs", row.runs}, {"reached", row.reached}});
    for (std::size_t i = 0; i < TracePoint::kNames.size(); ++i)
      entry[TracePoint::kNames[i]] = {row.figures[i].lower, row.figures[i].median,
                                      row.figures[i].upper};
  }
  summary["traces"] = std::move(points);
  file.write(dump(summary) + '\n');
}

std::unique_ptr<Writer> make_json_writer(const Problem& problem, OutputFile& file) {
  return std::make_unique<JsonWriter>(problem, file);
}

std::unique_ptr<Writer> make_jsonl_writer(const Names& atoms, OutputFile& file) {
  return std::make_unique<JsonLinesWriter>(atoms, file);
}

}  // namespace tiltsat
