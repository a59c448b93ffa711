#include "inference/bounds/pricer.hpp"

#include <algorithm>
#include <cmath>

#include "solver/temporary_bound.hpp"

namespace tiltsat {
namespace {

class CircuitPricer final : public Pricer {
 public:
  CircuitPricer(Measure measure, bool coins_stay)
      : measure_{std::move(measure)}, coins_stay_{coins_stay} {}

  Outcome improve(const Linear& score, double beaten) override {
    scores_.assign(measure_.literal_count(), 0);
    add_to(scores_, score, 1);
    return measure_.maximize(scores_, coins_stay_) > beaten ? Outcome::satisfiable
                                                            : Outcome::unsatisfiable;
  }
  double probability(Lit lit) override { return measure_.marginals()[lit]; }

 private:
  Measure measure_;
  bool coins_stay_;
  PerLit<double> scores_;
};

class SolverPricer final : public Pricer {
 public:
  SolverPricer(const Theory& theory, const Interrupt& interrupt)
      : solver_{make_solver(theory, {.interrupt = &interrupt})},
        model_(2 * std::size_t{theory.var_count}) {}

  Outcome improve(const Linear& score, double beaten) override {
    constexpr std::uint64_t kMostWork = 10'000'000'000;
    constexpr std::uint64_t kPatience = 100;
    if (solver_->work() > kMostWork) return Outcome::unknown;
    Linear sorted = score;
    std::ranges::stable_sort(sorted, std::greater{},
                             [](const Summand& s) { return std::abs(s.coefficient); });
    double total = 1e-300;
    for (const Summand& summand : sorted) total += std::abs(summand.coefficient);

    const double scale = 0x1p56 / total;
    Inequality better{
        {}, std::llround(std::clamp(beaten * scale, -0x1p57, 0x1p57)) + std::ssize(sorted)};
    std::vector<Lit> ranked;
    for (const auto [lit, coefficient] : sorted) {
      better.terms.push_back({lit, std::llround(coefficient * scale)});
      ranked.push_back(lit ^ (coefficient < 0));
    }
    const TemporaryBound bound{*solver_, std::move(better)};
    const Outcome outcome =
        solver_->solve({std::array{bound.guard()}, {ranked, kPatience}, kMostWork});
    for (std::uint32_t code = 0; outcome == Outcome::satisfiable && code < model_.size(); ++code)
      model_[code] = solver_->trail().is_true(Lit::from_code(code));
    return outcome;
  }
  double probability(Lit lit) override { return model_[lit.code()] ? 1 : 0; }

 private:
  std::unique_ptr<Solver> solver_;
  std::vector<bool> model_;
};

}  // namespace

std::unique_ptr<Pricer> make_circuit_pricer(const Measure& measure, bool coins_stay) {
  return std::make_unique<CircuitPricer>(measure, coins_stay);
}

std::unique_ptr<Pricer> make_solver_pricer(const Theory& theory, const Interrupt& interrupt) {
  return std::make_unique<SolverPricer>(theory, interrupt);
}

}  // namespace tiltsat
