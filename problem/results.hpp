#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "solver/model_rows.hpp"

namespace tiltsat {

enum class Status : std::uint8_t { done, unsatisfiable, infeasible, limit, unreliable };

// How a run over a problem's distribution ended.
struct Ending {
  Status status = Status::done;
  std::string detail;                 // Why the run is not done.
  std::vector<std::string> conflict;  // If infeasible: targets that cannot hold together.
  bool conflict_is_minimal = false;
  std::optional<bool> coins_are_independent;  // If there are coins, and it is known.
  std::vector<std::string> notes;

  void stop(Status reason, std::string why) {
    status = reason;
    detail = std::move(why);
  }
};

struct SampleResult : Ending {
  std::uint64_t size = 0;
  double cost = 0;
  double worst_error = 0;
  std::vector<double> counted;      // All the frequencies that the cost and the evaluations read.
  std::vector<double> frequencies;  // Per target.
  bool nearest = false;             // Targets were missed, and no distribution has a lower cost.
  std::vector<double> evaluations;
  std::uint64_t drawn_from = 0;  // If the models are draws: the size of the result behind them.
  std::uint64_t seed = 0;
  bool is_exact = false;      // Each model, taken alone, follows the distribution.
  bool targets_only = false;  // Nothing is promised about joint frequencies.
  std::uint64_t from_lanes = 0;
  std::uint64_t conflicts = 0;
};

struct QueryResult {
  std::string query;
  double probability = 0;
  bool exact = false;
  double error = 0;  // The half-width of a 95% interval.
  std::optional<std::pair<double, double>> bounds = {};
};

struct InferResult : Ending {
  std::vector<QueryResult> queries;  // Empty if there is no answer.
  std::uint64_t circuit_size = 0;    // In nodes, if the models were counted.
  std::uint64_t sample_size = 0;     // If they were sampled.
  double effective_sample_size = 0;
  double largest_weight = 0;  // The share of the heaviest sample.
};

struct SolveResult {
  Status status = Status::done;
  std::uint64_t models = 0;
  bool exhausted = false;     // There are no other models, or no better ones.
  std::vector<Weight> costs;  // Of the last model under #minimize, most important first.
  std::uint64_t conflicts = 0;
};

// Receives models as they are found, one call at a time, with a column per shown name.
class ModelSink {
 public:
  virtual ~ModelSink() = default;
  // Only the models of a lottery have probabilities.
  virtual void write(const ModelRows& rows, std::span<const double> probabilities) = 0;
  // Follows a model found under #minimize.
  virtual void write_costs(std::span<const Weight> /*costs*/) {}
};

}  // namespace tiltsat
