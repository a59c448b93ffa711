#include "formats/output/writer.hpp"

#include <array>

#include "formats/output/csv.hpp"
#include "formats/output/json.hpp"
#include "formats/output/text.hpp"

namespace tiltsat {
namespace {

class Quiet final : public Writer {
 public:
  explicit Quiet(std::unique_ptr<Writer> inner) : inner_{std::move(inner)} {}
  void write(const ModelRows& /*rows*/, std::span<const double> /*probabilities*/) override {}
  void finish(const SampleResult& result) override { inner_->finish(result); }
  void finish(const SolveResult& result) override { inner_->finish(result); }

 private:
  std::unique_ptr<Writer> inner_;
};

std::unique_ptr<Writer> make_full_writer(const Problem& problem, OutputFile& file,
                                         const WriterOptions& options) {
  if (options.format == OutputFormat::json) return make_json_writer(problem, file);
  if (options.format == OutputFormat::jsonl) return make_jsonl_writer(problem.shown, file);
  if (options.format == OutputFormat::csv)
    return make_csv_writer(problem.shown, options.weighted, file);
  if (problem.dialect == Dialect::asp) return make_answer_writer(problem.shown, file);
  return options.competition ? make_competition_writer(problem.shown, file)
                             : make_dimacs_writer(problem.shown, file);
}

}  // namespace

std::unique_ptr<Writer> make_writer(const Problem& problem, OutputFile& file,
                                    const WriterOptions& options) {
  auto writer = make_full_writer(problem, file, options);
  return options.quiet ? std::make_unique<Quiet>(std::move(writer)) : std::move(writer);
}

std::string_view status_name(Status status) {
  constexpr std::array<std::string_view, 5> kNames{"done", "unsatisfiable", "infeasible", "limit",
                                                   "unreliable"};
  return kNames.at(static_cast<std::size_t>(status));
}

}  // namespace tiltsat
