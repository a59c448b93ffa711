#pragma once

#include <cstdint>
#include <optional>

#include "problem/problem.hpp"
#include "problem/results.hpp"
#include "solver/search/solver.hpp"

namespace tiltsat {

struct SolveOptions {
  // 0 means all. By default one, or under #minimize as many as lead to the optimum.
  std::optional<std::uint64_t> models = {};
  // Models that agree on the sampling set, or else on the shown atoms, count as one.
  bool project = false;
  bool ignore_minimize = false;
  SolverSettings solver = {};
};

// Streams distinct models into `sink`. Targets and other numbers play no part.
SolveResult solve(const Problem& problem, const SolveOptions& options, ModelSink& sink);
// Also writes a DRAT proof, which refutes an unsatisfiable CNF.
SolveResult solve_with_proof(const Problem& problem, SolveOptions options, ModelSink& sink,
                             const std::string& path);

}  // namespace tiltsat
