#include "inference/count/measure.hpp"

#include <algorithm>
#include <cmath>

namespace tiltsat {

using Id = Circuit::Id;

double log_sum(double a, double b) {
  if (a < b) std::swap(a, b);
  return b == kImpossible ? a : a + std::log1p(std::exp(b - a));
}

Measure::Measure(const Circuit& circuit, std::uint32_t var_count)
    : circuit_{&circuit},
      chances_(circuit.branch_count()),
      node_values_(circuit.size()),
      marginals_(2 * std::size_t{var_count}),
      covariances_(marginals_.size()) {}

double Measure::sum_along(Id branch, const PerLit<double>& scores) const {
  double sum = 0;
  for (const Lit lit : circuit_->lits(branch)) sum += scores[lit];
  for (const Id child : circuit_->children(branch)) sum += node_values_[child];
  return sum;
}

double Measure::weigh(const PerLit<double>& log_weights) {
  passes_ += 3;
  flows_.clear();
  for (Id node = 0; node < circuit_->size(); ++node) {
    const auto branches = circuit_->branches(node);
    double most = kImpossible;
    for (const Id b : branches)
      most = std::max(most, chances_[b] = circuit_->offset(b) + sum_along(b, log_weights));
    double total = 0;
    for (const Id b : branches)
      total += chances_[b] = chances_[b] == most ? 1 : std::exp(chances_[b] - most);
    for (const Id b : branches) chances_[b] /= total;
    node_values_[node] = most + std::log(total);
  }
  return node_values_.back();
}

double Measure::maximize(const PerLit<double>& scores, bool coins_stay) {
  ++passes_;
  flows_.clear();
  for (Id node = 0; node < circuit_->size(); ++node) {
    const auto branches = circuit_->branches(node);
    double& value = node_values_[node] = 0;
    if (coins_stay && circuit_->tier(node) == Tier::chance) {
      for (const Id b : branches) value += chances_[b] * sum_along(b, scores);
      continue;
    }
    Id best = branches.front();
    for (const Id b : branches) {
      const double sum = sum_along(b, scores);
      if (b == branches.front() || sum > value) std::tie(best, value) = std::pair{b, sum};
    }
    for (const Id b : branches) chances_[b] = b == best ? 1 : 0;
  }
  return node_values_.back();
}

void Measure::start_descent(double at_root, PerLit<double>& per_lit) {
  ++passes_;
  std::ranges::fill(per_lit, 0);
  std::ranges::fill(node_values_, 0);
  node_values_.back() = at_root;
}

void Measure::pass_down(Id branch, double amount, PerLit<double>& per_lit) {
  if (amount == 0) return;
  for (const Lit lit : circuit_->lits(branch)) per_lit[lit] += amount;
  for (const Id child : circuit_->children(branch)) node_values_[child] += amount;
}

const PerLit<double>& Measure::marginals() {
  if (!flows_.empty()) return marginals_;
  flows_.resize(chances_.size());
  start_descent(1, marginals_);
  for (Id node = circuit_->size(); node-- > 0;)
    for (const Id b : circuit_->branches(node))
      pass_down(b, flows_[b] = node_values_[node] * chances_[b], marginals_);
  return marginals_;
}

// The derivative of the marginals as the log weights move along the scores.
const PerLit<double>& Measure::covariances(const PerLit<double>& scores) {
  marginals();
  ++passes_;
  gains_.resize(chances_.size());
  for (Id node = 0; node < circuit_->size(); ++node) {
    double mean = 0;
    for (const Id b : circuit_->branches(node))
      mean += chances_[b] * (gains_[b] = sum_along(b, scores));
    for (const Id b : circuit_->branches(node)) gains_[b] -= mean;
    node_values_[node] = mean;
  }
  start_descent(0, covariances_);
  for (Id node = circuit_->size(); node-- > 0;)
    for (const Id b : circuit_->branches(node))
      pass_down(b, node_values_[node] * chances_[b] + flows_[b] * gains_[b], covariances_);
  return covariances_;
}

}  // namespace tiltsat
