#include "inference/fit.hpp"

#include <algorithm>
#include <cmath>

#include "sampling/hull/cholesky.hpp"

namespace tiltsat {
namespace {

double largest(std::span<const double> values) {
  double most = 0;
  for (const double value : values) most = std::max(most, std::abs(value));
  return most;
}

class Newton {
 public:
  Newton(Measure& measure, std::span<const Demand> demands, PerLit<double>& log_weights,
         const FitLimits& limits)
      : measure_{measure},
        demands_{demands},
        log_weights_{log_weights},
        limits_{limits},
        log_total_{measure.weigh(log_weights)} {}

  Fit run() {
    if (log_total_ == kImpossible) return {};
    double error = measure_errors();
    if (error > 0 && move(odds_step())) error = measure_errors();
    // The damping follows the error, so convergence is fast, and falls where progress is slow.
    double caution = 0.25;
    for (int step = 0; step < limits_.steps && error > 0; ++step) {
      if (limits_.interrupt->raised() || measure_.work() > limits_.work) return {};
      constexpr double kDiverged = 1e6;
      const std::vector<double> direction =
          newton_step(measure_, demands_, errors_, caution * error);
      if (largest(direction) > kDiverged || !move(direction)) break;
      const double before = std::exchange(error, measure_errors());
      caution = length_ < 1          ? std::min(caution / length_, 4.0)
                : error > before / 2 ? caution / 4
                                     : std::max(caution / 2, 0.01);
    }
    if (error > 100 * limits_.accuracy) return {};
    return {true, leave_for_the_face()};
  }

 private:
  // An error within the accuracy counts as none, so that its noise does not drown a rare target's.
  double measure_errors() {
    const PerLit<double>& marginals = measure_.marginals();
    errors_.clear();
    for (const Demand& demand : demands_) {
      const double error = demand.value - value_of(demand.sum, marginals);
      const double scale = demand.is_plain() ? std::min(1.0, 100 * demand.value) : 1;
      errors_.push_back(std::abs(error) <= limits_.accuracy * scale ? 0 : error);
    }
    return largest(errors_);
  }

  // Exact if the targets are independent.
  std::vector<double> odds_step() {
    std::vector<double> step(demands_.size());
    for (std::size_t i = 0; i < step.size(); ++i) {
      const double wanted = demands_[i].value;
      const double found = wanted - errors_[i];
      const double log_ratio = std::log(wanted / found * (1 - found) / (1 - wanted));
      if (demands_[i].is_plain() && std::isfinite(log_ratio)) step[i] = log_ratio;
    }
    return step;
  }

  double try_step(std::span<const double> direction, double length) {
    trial_ = log_weights_;
    for (std::size_t i = 0; i < demands_.size(); ++i)
      add_to(trial_, demands_[i].sum, length * direction[i]);
    return measure_.weigh(trial_);
  }

  bool move(const std::vector<double>& direction) {
    double wanted = 0;
    for (std::size_t i = 0; i < demands_.size(); ++i) wanted += direction[i] * demands_[i].value;
    const double slope = dot(direction, errors_);
    const double noise = 1e-13 * (10 + std::abs(log_total_) + std::abs(wanted));
    for (length_ = 1; length_ > 1e-9; length_ /= 2) {
      const double log_total = try_step(direction, length_);
      if (!(log_total - log_total_ - length_ * wanted <= noise - 0.1 * length_ * slope)) continue;
      log_weights_.swap(trial_);
      log_total_ = log_total;
      last_step_ = direction;
      return true;
    }
    measure_.weigh(log_weights_);
    return false;
  }

  // On a face of the hull λ has no finite value: the steps stay long while the error fades, and
  // they point away from the models off the face. A long last step takes what mass those have left.
  PerLit<double> leave_for_the_face() {
    if (largest(last_step_) < 0.05) return {};
    constexpr double kStride = 200;
    try_step(last_step_, kStride);
    if (measure_errors() <= 1000 * limits_.accuracy) return std::exchange(log_weights_, trial_);
    measure_.weigh(log_weights_);
    return {};
  }

  Measure& measure_;
  std::span<const Demand> demands_;
  PerLit<double>& log_weights_;
  const FitLimits& limits_;
  double log_total_;
  double length_ = 1;
  std::vector<double> errors_;
  std::vector<double> last_step_;
  PerLit<double> trial_;
};

}  // namespace

Fit fit(Measure& measure, std::span<const Demand> demands, PerLit<double>& log_weights,
        const FitLimits& limits) {
  const std::vector<Demand> uncertain = impose_certain(demands, log_weights);
  return Newton{measure, uncertain, log_weights, limits}.run();
}

// Conjugate gradients: the Hessian is a covariance matrix, and a product with it takes two passes.
std::vector<double> newton_step(Measure& measure, std::span<const Demand> demands,
                                std::span<const double> change, double damping) {
  const std::size_t size = demands.size();
  std::vector<double> diagonal(size, damping);
  const PerLit<double>& marginals = measure.marginals();
  for (std::size_t i = 0; i < size; ++i)
    for (const auto [lit, coefficient] : demands[i].sum)
      diagonal[i] += coefficient * coefficient * std::abs(marginals[lit] * (1 - marginals[lit]));

  std::vector<double> step(size);
  std::vector<double> residual{change.begin(), change.end()};
  std::vector<double> direction(size);
  std::vector<double> image(size);
  double first = 0;
  double previous = 1;
  for (std::size_t round = 0; round < std::min<std::size_t>(2 * size + 2, 300); ++round) {
    double norm = 0;
    for (std::size_t i = 0; i < size; ++i) norm += residual[i] * residual[i] / diagonal[i];
    if (round == 0) first = norm;
    if (!(norm > 1e-6 * first)) break;
    for (std::size_t i = 0; i < size; ++i)
      direction[i] = residual[i] / diagonal[i] + norm / previous * direction[i];
    previous = norm;

    const PerLit<double>& covariances =
        measure.covariances(scores_of(demands, direction, measure.literal_count()));
    for (std::size_t i = 0; i < size; ++i)
      image[i] = value_of(demands[i].sum, covariances) + damping * direction[i];
    const double curvature = dot(direction, image);
    if (!(curvature > 0)) break;
    for (std::size_t i = 0; i < size; ++i) {
      step[i] += norm / curvature * direction[i];
      residual[i] -= norm / curvature * image[i];
    }
  }
  return step;
}

PerLit<double> scores_of(std::span<const Demand> demands, std::span<const double> lambda,
                         std::size_t literal_count) {
  PerLit<double> scores(literal_count);
  for (std::size_t i = 0; i < demands.size(); ++i) add_to(scores, demands[i].sum, lambda[i]);
  return scores;
}

std::vector<Demand> impose_certain(std::span<const Demand> demands, PerLit<double>& log_weights) {
  std::vector<Demand> uncertain;
  for (Demand demand : demands) {
    // The rarer value is the one that floating point can measure.
    if (demand.is_plain() && demand.value > 0.5) {
      demand.sum[0].lit = ~demand.sum[0].lit;
      demand.value = 1 - demand.value;
    }
    if (demand.is_plain() && demand.value == 0) {
      log_weights[demand.sum[0].lit] = kImpossible;
    } else {
      uncertain.push_back(std::move(demand));
    }
  }
  return uncertain;
}

}  // namespace tiltsat
