#include "cost/general_cost.hpp"

#include <algorithm>
#include <cmath>

namespace tiltsat {
namespace {

// Near the centre if the cost is defined there, else along the diagonal, else anywhere. The
// coordinates differ, which breaks the symmetry of a saddle.
std::vector<double> defined_start(GeneralCost& cost) {
  constexpr int kTries = 200;
  constexpr double kGoldenRatio = 0.6180339887;
  std::vector<double> point(cost.dimension());
  double scatter = 0;
  for (int attempt = 0; attempt < kTries; ++attempt) {
    const double width = attempt < kTries / 2 ? 0.02 : 1;
    const double low = (1 - width) * std::fmod(0.5 + kGoldenRatio * attempt, 1);
    for (double& x : point) x = low + width * (scatter = std::fmod(scatter + kGoldenRatio, 1));
    if (std::isfinite(cost.value(point))) break;
  }
  return point;
}

}  // namespace

double GeneralCost::evaluate_coded() {
  coded_slopes_.assign(inputs_.size(), 0);
  double sum = 0;
  for (const CodedTerm& term : coded_) {
    std::vector<double> frequencies;
    frequencies.reserve(term.inputs.size());
    for (const std::uint32_t input : term.inputs) frequencies.push_back(inputs_[input]);
    std::vector<double> slopes(frequencies.size());
    sum += term.function(frequencies, slopes);
    for (std::size_t i = 0; i < slopes.size(); ++i) coded_slopes_[term.inputs[i]] += slopes[i];
  }
  return sum;
}

double GeneralCost::value(std::span<const double> frequencies) {
  inputs_.resize(readings_.size());
  for (std::size_t i = 0; i < readings_.size(); ++i) inputs_[i] = readings_[i].from(frequencies);
  return targets_.value(frequencies) +
         (terms_.value(inputs_) + evaluate_coded()) / static_cast<double>(targets_.term_count());
}

double GeneralCost::gradient(std::span<const double> frequencies, std::vector<double>& slopes) {
  const double result = value(frequencies);
  inputs_ = coded_slopes_;
  terms_.add_gradient(inputs_);
  slopes.resize(dimension());
  for (std::size_t i = 0; i < slopes.size(); ++i)
    slopes[i] = 2 * targets_.weights()[i] * (frequencies[i] - targets_.rates()[i]);
  for (std::size_t i = 0; i < readings_.size(); ++i)
    slopes[readings_[i].counter] += readings_[i].negated ? -inputs_[i] : inputs_[i];
  constexpr double kSteepest = 1e100;
  for (double& slope : slopes)
    slope = std::isnan(slope) ? 0
                              : std::clamp(slope / static_cast<double>(targets_.term_count()),
                                           -kSteepest, kSteepest);
  return result;
}

// Resilient propagation (Riedmiller and Braun, 1993). Each coordinate follows the sign of its slope
// with a step of its own, so flat and steep terms converge equally fast.
std::vector<double> minimize_in_box(GeneralCost& cost) {
  constexpr int kMostSteps = 3000;
  constexpr double kSettled = 1e-6;
  const std::size_t size = cost.dimension();
  std::vector<double> point = defined_start(cost);
  std::vector<double> steps(size, 0.05);
  std::vector<double> last_slopes(size);
  std::vector<double> slopes;
  std::vector<double> defined = point;
  for (int step = 0; step < kMostSteps; ++step) {
    if (std::isfinite(cost.gradient(point, slopes))) {
      defined = point;
    } else if (step > 0) {
      point = defined;
      for (double& length : steps) length /= 2;
      std::ranges::fill(last_slopes, 0);
      continue;
    }
    double longest = 0;
    for (std::size_t i = 0; i < size; ++i) {
      const bool overshot =
          slopes[i] != 0 && last_slopes[i] != 0 && (slopes[i] > 0) != (last_slopes[i] > 0);
      if (overshot) steps[i] /= 2;
      if (!overshot && last_slopes[i] != 0) steps[i] = std::min(1.2 * steps[i], 0.1);
      last_slopes[i] = overshot ? 0 : slopes[i];
      if (slopes[i] == 0) continue;
      const double moved = std::clamp(point[i] - std::copysign(steps[i], slopes[i]), 0.0, 1.0);
      longest = std::max(longest, std::abs(moved - point[i]));
      point[i] = moved;
    }
    if (longest < kSettled) break;
  }
  return defined;
}

}  // namespace tiltsat
