#include "relaxations/boltzmann/network.hpp"

#include <algorithm>

namespace tiltsat {
namespace {

double truth(Lit lit, std::span<const double> point) {
  return lit.negated() ? 1 - point[index(lit.var())] : point[index(lit.var())];
}

}  // namespace

void Network::add_clause(std::span<const Lit> lits) {
  ++dnf_count;
  const auto end = static_cast<std::uint32_t>(unit_count() + lits.size());
  for (const Lit lit : lits) {
    const std::uint32_t unit = unit_count();
    formula_of.push_back(static_cast<std::uint32_t>(confidences.size() - 1));
    runs.push_back({lit, unit, unit + 1});
    if (unit + 1 < end) runs.push_back({~lit, unit + 1, end});
  }
}

void Network::define_helpers(std::span<double> point) const {
  for (std::uint32_t h = 0; h < helpers.size(); ++h) {
    point[variables + h] = 1;
    for (const Lit lit : helpers[h]) point[variables + h] *= truth(lit, point);
  }
}

void Network::pull_back(std::span<const double> point, std::span<double> slopes) const {
  std::vector<double> earlier;
  for (std::uint32_t h = helpers.size(); h-- > 0;) {
    const auto inputs = helpers[h];
    earlier.assign(1, 1);
    for (const Lit lit : inputs) earlier.push_back(earlier.back() * truth(lit, point));
    double later = slopes[variables + h];
    for (std::size_t i = inputs.size(); i-- > 0; later *= truth(inputs[i], point))
      slopes[index(inputs[i].var())] += (inputs[i].negated() ? -1 : 1) * earlier[i] * later;
  }
}

void Network::activate(std::span<const double> point, std::vector<double>& activations) const {
  // First the differences between neighbours.
  activations.assign(unit_count() + 1, 0);
  for (const auto& [lit, begin, end] : runs) {
    const double falsity = truth(~lit, point);
    activations[begin] -= falsity;
    activations[end] += falsity;
  }
  activations.pop_back();
  double sum = kMargin;
  for (double& activation : activations) activation = sum += activation;
}

double Network::least_energy(std::span<const double> activations) const {
  double energy = 0;
  for (std::uint32_t unit = 0; unit < unit_count(); ++unit)
    energy -= confidence_of(unit) * std::max(activations[unit], 0.0);
  return energy;
}

double Network::free_energy(std::span<const double> activations) const {
  double energy = 0;
  for (std::uint32_t unit = 0; unit < unit_count(); ++unit)
    energy -= softplus(confidence_of(unit) * activations[unit]);
  return energy;
}

void Network::differentiate(std::span<double> activations, std::span<double> point_slopes,
                            std::span<double> confidence_slopes) const {
  std::ranges::fill(point_slopes, 0);
  std::ranges::fill(confidence_slopes, 0);
  const std::span<double> pull_up_to = activations;
  double pull = 0;
  for (std::uint32_t unit = 0; unit < unit_count(); ++unit) {
    const double firing = sigmoid(confidence_of(unit) * activations[unit]);
    confidence_slopes[formula_of[unit]] -= firing * activations[unit];
    pull_up_to[unit] = pull += firing * confidence_of(unit);
  }
  for (const auto& [lit, begin, end] : runs)
    point_slopes[index(lit.var())] +=
        (lit.negated() ? 1 : -1) * (pull_up_to[end - 1] - (begin > 0 ? pull_up_to[begin - 1] : 0));
}

}  // namespace tiltsat
