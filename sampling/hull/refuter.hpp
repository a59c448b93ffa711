#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "problem/results.hpp"
#include "sampling/hull/certificate.hpp"
#include "sampling/task.hpp"

namespace tiltsat {

// Looks for a proof that no distribution meets the targets.
class Refuter {
 public:
  // The theory must have a model.
  Refuter(const Problem& problem, const Task& task, const Tolerance& tolerance,
          const Interrupt& interrupt)
      : problem_{problem}, task_{task}, tolerance_{tolerance}, interrupt_{interrupt} {}

  // `root` may hold only what is true in every model.
  void check_constraints(const Trail& root);
  // Examines ever larger sets of the targets that `frequencies`, one per parameter, miss most.
  void check_suspects(std::span<const double> frequencies, std::uint64_t work_limit);

  bool has_proof() const { return proof_.has_value(); }
  bool found_feasible() const { return feasible_; }
  // Shrinks the proof, and gives its verdict.
  void report(Ending& result);

 private:
  struct Finding {
    std::optional<Certificate> proof = {};
    bool feasible = false;
  };

  Finding examine(std::span<const std::uint32_t> targets, std::uint64_t work_limit);
  bool minimize_proof();
  Solver& solver();

  const Problem& problem_;
  const Task& task_;
  Tolerance tolerance_;
  const Interrupt& interrupt_;
  std::unique_ptr<Solver> solver_;
  std::optional<Certificate> proof_;
  bool feasible_ = false;
  std::uint64_t spent_ = 0;
};

}  // namespace tiltsat
