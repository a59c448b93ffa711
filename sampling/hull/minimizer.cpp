#include "sampling/hull/minimizer.hpp"

#include <algorithm>
#include <cmath>

#include "sampling/hull/entangled.hpp"
#include "sampling/hull/hull.hpp"

namespace tiltsat {
namespace {

// Up to this many parameters all go into the hull, which misses no constraint.
constexpr std::size_t kFewParameters = 64;
constexpr std::uint64_t kWorkPerProjection = 300'000'000;
constexpr std::uint64_t kMostWork = 10 * kWorkPerProjection;
constexpr int kMostSteps = 2000;

// Tries values drawn with the given frequencies. False if none clashed.
bool entangle_more(Entangled& entangled, std::span<const Lit> parameters,
                   std::span<const double> frequencies) {
  constexpr int kCleanTries = 16;
  Random random{0};
  bool clashed = false;
  std::vector<Lit> values;
  for (int clean = 0; clean < kCleanTries;) {
    values.clear();
    for (std::uint32_t i = 0; i < parameters.size(); ++i)
      if (!entangled.contains(i))
        values.push_back(parameters[i] ^ (random.uniform() > frequencies[i]));
    const bool clashes = entangled.try_values(values) == Outcome::unsatisfiable;
    clean = clashes ? 0 : clean + 1;
    clashed |= clashes;
  }
  return clashed;
}

// Projected gradient descent with the step lengths of Barzilai and Borwein.
class Descent {
 public:
  Descent(GeneralCost& cost, std::span<const Lit> parameters, std::vector<std::uint32_t> tied,
          Solver& solver)
      : cost_{cost},
        solver_{solver},
        tied_{std::move(tied)},
        hull_{solver, select(parameters, tied_), std::vector<double>(tied_.size(), 1)} {}

  // Starts from the nearest frequencies to `point`, or from the inside if that is better.
  Minimum run(std::vector<double> point) {
    const std::uint64_t start = solver_.work();
    std::vector<double> inside = point;
    move_inside(inside);
    project(point);
    if (const double there = cost_.value(point);
        !std::isfinite(there) || cost_.value(inside) <= there)
      point = std::move(inside);
    std::vector<double> slopes;
    std::vector<double> next_slopes;
    double value = cost_.gradient(point, slopes);
    double length = 0.1 / std::max(std::sqrt(dot(slopes, slopes)), 1e-100);
    for (int step = 0; step < kMostSteps && solver_.work() - start < kMostWork; ++step) {
      if (solver_.settings().interrupt->raised()) break;
      std::vector<double> next = point;
      for (std::size_t i = 0; i < next.size(); ++i) next[i] -= length * slopes[i];
      project(next);
      std::vector<double> move(next.size());
      for (std::size_t i = 0; i < next.size(); ++i) move[i] = next[i] - point[i];
      const double squared = dot(move, move);
      if (squared < 1e-22) return {std::move(point), projected_exactly_ && std::isfinite(value)};

      const double next_value = cost_.gradient(next, next_slopes);
      if (!std::isfinite(next_value) || next_value >= value) {
        length /= 4;
        continue;
      }
      const double curvature = dot(move, next_slopes) - dot(move, slopes);
      const double longest = 1e3 / std::max(std::sqrt(dot(next_slopes, next_slopes)), 1e-100);
      length = std::min(curvature > 0 ? squared / curvature : 4 * length, longest);
      point = std::move(next);
      slopes.swap(next_slopes);
      value = next_value;
    }
    return {std::move(point), false};
  }

 private:
  void project(std::vector<double>& point) {
    const std::vector<double> goal = select<double>(point, tied_);
    projected_exactly_ = hull_.approach(goal, 1e-13, kWorkPerProjection) != Hull::Reach::unknown;
    for (double& frequency : point) frequency = std::clamp(frequency, 0.0, 1.0);
    for (std::size_t i = 0; i < tied_.size(); ++i) point[tied_[i]] = hull_.corral().position()[i];
  }

  // A mean of scattered points, since ratios and logarithms are undefined on the hull's faces.
  void move_inside(std::vector<double>& point) {
    constexpr int kPoints = 8;
    Random random{0};
    std::vector<double> sums(tied_.size());
    for (int k = 0; k < kPoints; ++k) {
      for (const std::uint32_t i : tied_) point[i] = random.uniform();
      project(point);
      for (std::size_t i = 0; i < tied_.size(); ++i) sums[i] += point[tied_[i]];
    }
    for (std::size_t i = 0; i < tied_.size(); ++i) point[tied_[i]] = sums[i] / kPoints;
  }

  GeneralCost& cost_;
  Solver& solver_;
  std::vector<std::uint32_t> tied_;
  Hull hull_;
  bool projected_exactly_ = true;
};

}  // namespace

Minimum minimize_over_models(GeneralCost& cost, std::span<const Lit> parameters, Solver& solver) {
  Minimum minimum{minimize_in_box(cost)};
  Entangled entangled{solver, parameters};
  if (parameters.size() <= kFewParameters) entangled.add_all();
  for (bool first = parameters.size() <= kFewParameters;
       first || entangle_more(entangled, parameters, minimum.frequencies); first = false)
    minimum =
        Descent{cost, parameters, entangled.members(), solver}.run(std::move(minimum.frequencies));
  // What is this near to 0 or 1 is meant to be so, and can then hold in every model.
  for (double& frequency : minimum.frequencies)
    if (std::abs(frequency - std::round(frequency)) < 1e-10)
      frequency = std::abs(std::round(frequency));
  return minimum;
}

}  // namespace tiltsat
