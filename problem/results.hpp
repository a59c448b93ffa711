#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "solver/model_rows.hpp"

namespace tiltsat {

enum class Status : std::uint8_t { done, unsatisfiable, infeasible, limit };

struct SampleResult {
  Status status = Status::done;
  std::string detail;  // Why the run is not done.
  std::uint64_t size = 0;
  double cost = 0;
  double worst_error = 0;
  std::vector<double> frequencies;      // Per target.
  std::vector<std::uint32_t> conflict;  // If infeasible: targets that cannot hold together.
  bool conflict_is_minimal = false;
  bool nearest = false;  // Targets were missed, and no distribution has a lower cost.
  std::vector<double> evaluations;
  std::uint64_t drawn_from = 0;  // If the models are draws: the size of the result behind them.
  std::uint64_t seed = 0;
  bool targets_only = false;  // Nothing is promised about joint frequencies.
  std::uint64_t from_lanes = 0;
  std::uint64_t conflicts = 0;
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
