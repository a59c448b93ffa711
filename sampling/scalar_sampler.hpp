#pragma once

#include <memory>
#include <vector>

#include "heuristics/policy.hpp"
#include "heuristics/ranking.hpp"
#include "heuristics/spread.hpp"
#include "solver/search/solver.hpp"

namespace tiltsat {

// What is left to chance once the targets are decided.
struct RandomChoices {
  Ragged<Lit> tiers;                    // As in Ranking.
  std::vector<Lit> spread;              // The variables whose rare values are sought out.
  std::span<const float> chances = {};  // As in Task.
};

// Draws one model at a time with the solver.
class ScalarSampler {
 public:
  // `choices` must outlive the sampler.
  ScalarSampler(Solver& solver, const PolicyChoice& policy, std::span<const Lit> parameters,
                const RandomChoices& choices, std::uint64_t seed)
      : solver_{solver},
        policy_{policy.make()},
        patience_{policy.patience()},
        ranking_{parameters, choices.tiers},
        spread_{choices.spread},
        chances_{choices.chances},
        random_{seed},
        scores_(parameters.size()) {}

  // After `satisfiable`, `model()` holds the model.
  Outcome draw(const Feedback& feedback, std::uint64_t work_limit = kUnlimited);
  // Draws a few models only to measure the work. False if they are too dear to throw away.
  bool gauge(std::span<const double> rates, std::span<const double> weights);
  const Trail& model() const { return solver_.trail(); }

  Solver& solver() { return solver_; }
  const Spread& spread() const { return spread_; }

  // The mean over recent draws, in the solver's units.
  std::uint64_t work_per_model() const { return by_ranking_.work_per_draw(); }

 private:
  struct Record {
    std::uint64_t draws = 0;
    std::uint64_t work = 0;
    std::uint64_t conflicts = 0;
    std::uint64_t work_per_draw() const { return work / std::max<std::uint64_t>(draws, 1); }
  };

  bool leap();
  void rank();
  void choose_route();

  Solver& solver_;
  std::unique_ptr<Policy> policy_;
  std::uint64_t patience_;
  Ranking ranking_;
  Spread spread_;
  std::span<const float> chances_;
  std::vector<Lit> ranked_;
  Random random_;
  std::vector<float> scores_;
  std::uint64_t blocks_ = 0;
  std::uint64_t smooth_draws_ = 0;  // In a row, with every wish granted.
  bool uses_activity_ = false;
  Record by_ranking_;  // Each route's latest block.
  Record by_activity_;
};

}  // namespace tiltsat
