#include "sampling/hull/hull.hpp"

#include <algorithm>
#include <cmath>

#include "solver/model_rows.hpp"
#include "solver/temporary_bound.hpp"

namespace tiltsat {
namespace {

// A gain below this share of the pull may be rounding.
constexpr double kLeastGain = 1e-11;
constexpr std::uint64_t kPatience = 100;

Weight value_at(const Point& point, std::span<const Weight> coefficients) {
  Weight value = 0;
  for_each_set_bit(point, [&](std::size_t i) { value += coefficients[i]; });
  return value;
}

double largest_size(std::span<const double> values) {
  double largest = 0;
  for (const double value : values) largest = std::max(largest, std::abs(value));
  return largest;
}

}  // namespace

Hull::Hull(Solver& solver, std::vector<Lit> lits, std::vector<double> weights,
           std::vector<Lit> assumed)
    : solver_{solver},
      lits_{std::move(lits)},
      assumed_{std::move(assumed)},
      corral_{std::move(weights)},
      scores_(lits_.size()) {}

Hull::Reach Hull::approach(std::span<const double> goal, double tolerance,
                           std::uint64_t work_limit) {
  const std::uint64_t start = work();
  const auto work_left = [&] { return work_limit - std::min(work_limit, work() - start); };
  corral_.aim_at(goal);
  while (corral_.points().empty() || corral_.worst_error() > tolerance) {
    if (work_left() == 0 || solver_.settings().interrupt->raised()) return Reach::unknown;
    // Greedy branching is cheap and usually gains. Only a search under a bound shows that nothing
    // can.
    bool gained = false;
    for (int attempt = 0; attempt < 8 && !gained; ++attempt)
      gained = add_greedy_model(0.25 * attempt, work_left());
    if (gained) continue;
    if (corral_.points().empty()) return Reach::unknown;

    const std::vector<Weight> coefficients = rounded_pull(kFinestScale);
    auto margin = static_cast<double>(coefficients.size());
    for (const Weight coefficient : coefficients)
      margin += kLeastGain * std::abs(static_cast<double>(coefficient));
    const Outcome outcome = find_model(
        coefficients, best_known(coefficients) + static_cast<Weight>(margin), work_left());
    if (outcome == Outcome::unsatisfiable) return Reach::nearest;
    if (outcome == Outcome::unknown || !corral_.add(found_)) return Reach::unknown;
  }
  return Reach::inside;
}

bool Hull::add_greedy_model(double noise, std::uint64_t work_limit) {
  const std::span<const double> pull = corral_.pull();
  const std::span<const double> position = corral_.position();
  const double largest = std::max(largest_size(pull), 1e-300);
  for (std::size_t i = 0; i < scores_.size(); ++i)
    scores_[i] = static_cast<float>(pull[i] / largest * (1 + noise * (random_.uniform() - 0.5)));
  const SolveRequest request{assumed_, {ranking_.rank(scores_, random_), kPatience}, work_limit};
  if (solver_.solve(request) != Outcome::satisfiable) return false;

  Point point = model_point();
  double gain = -dot(pull, position);
  for_each_set_bit(point, [&](std::size_t i) { gain += pull[i]; });
  const bool gains =
      corral_.points().empty() || gain > kLeastGain * largest * static_cast<double>(pull.size());
  return gains && corral_.add(std::move(point));
}

Point Hull::model_point() const {
  ModelRows rows{lits_.size()};
  rows.append(solver_.trail(), lits_);
  return {rows[0].begin(), rows[0].end()};
}

std::vector<Weight> Hull::rounded_pull(Weight scale) const {
  const double largest = std::max(largest_size(corral_.pull()), 1e-300);
  std::vector<Weight> rounded;
  rounded.reserve(lits_.size());
  for (const double pull : corral_.pull())
    rounded.push_back(std::llround(pull / largest * static_cast<double>(scale)));
  return rounded;
}

Weight Hull::best_known(std::span<const Weight> coefficients) const {
  Weight best = value_at(corral_.points().front(), coefficients);
  for (const Point& point : corral_.points()) best = std::max(best, value_at(point, coefficients));
  return best;
}

Weight Hull::value_of_model(std::span<const Weight> coefficients) const {
  return value_at(found_, coefficients);
}

Outcome Hull::find_model(std::span<const Weight> coefficients, Weight least,
                         std::uint64_t work_limit) {
  Inequality demand{{}, least};
  for (std::size_t i = 0; i < lits_.size(); ++i) {
    demand.terms.push_back({lits_[i], coefficients[i]});
    scores_[i] = static_cast<float>(coefficients[i]);
  }
  const TemporaryBound bound{solver_, std::move(demand)};
  std::vector<Lit> assumptions = assumed_;
  assumptions.push_back(bound.guard());
  const Outcome outcome =
      solver_.solve({assumptions, {ranking_.rank(scores_, random_), kPatience}, work_limit});
  if (outcome == Outcome::satisfiable) found_ = model_point();
  return outcome;
}

}  // namespace tiltsat
