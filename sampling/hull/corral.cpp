#include "sampling/hull/corral.hpp"

#include <algorithm>
#include <cmath>

#include "solver/model_rows.hpp"

namespace tiltsat {
namespace {

// Sums over the bits of many points go a byte at a time, through a table with a row per byte.
constexpr std::size_t kByteValues = 256;

std::size_t cell(const Point& point, std::size_t byte) {
  return kByteValues * byte + (point[byte / 8] >> 8 * (byte % 8) & 0xff);
}

}  // namespace

Corral::Corral(std::vector<double> weights)
    : weights_{std::move(weights)},
      goal_(weights_.size()),
      position_(weights_.size()),
      pull_(weights_.size()),
      table_(kByteValues * ((weights_.size() + 7) / 8)) {
  if (weights_.empty()) return;
  const double heaviest = std::ranges::max(weights_);
  for (double& weight : weights_) weight /= heaviest;
}

void Corral::aim_at(std::span<const double> goal) {
  goal_.assign(goal.begin(), goal.end());
  update_position();
  if (!points_.empty()) settle();
}

bool Corral::add(Point point) {
  std::vector<double> weighted(weights_.size());
  double square = 1;
  for_each_set_bit(point, [&](std::size_t i) { square += weighted[i] = weights_[i]; });
  std::vector<double> products = products_with(weighted);
  for (double& product : products) product += 1;
  if (!factor_.append(std::move(products), square)) return false;
  points_.push_back(point);
  masses_.push_back(masses_.empty() ? 1 : 0);
  if (points_.size() == 1) update_position();
  settle();
  return points_.back() == point;
}

double Corral::worst_error() const {
  double worst = 0;
  for (std::size_t i = 0; i < goal_.size(); ++i)
    worst = std::max(worst, std::abs(goal_[i] - position_[i]));
  return worst;
}

std::vector<double> Corral::products_with(std::span<const double> vector) {
  for (std::size_t i = 0; i < vector.size(); ++i) {
    double* const row = &table_[kByteValues * (i / 8)];
    const std::size_t bit = std::size_t{1} << i % 8;
    row[0] = 0;
    for (std::size_t lower = 0; lower < bit; ++lower) row[bit + lower] = row[lower] + vector[i];
  }
  std::vector<double> products(points_.size());
  for (std::size_t p = 0; p < points_.size(); ++p) {
    double sum = 0;
    for (std::size_t byte = 0; byte < table_.size() / kByteValues; ++byte)
      sum += table_[cell(points_[p], byte)];
    products[p] = sum;
  }
  return products;
}

void Corral::update_position() {
  std::ranges::fill(table_, 0);
  for (std::size_t p = 0; p < points_.size(); ++p)
    for (std::size_t byte = 0; byte < table_.size() / kByteValues; ++byte)
      table_[cell(points_[p], byte)] += masses_[p];
  for (std::size_t i = position_.size(); i-- > 0;) {
    double* const row = &table_[kByteValues * (i / 8)];
    const std::size_t bit = std::size_t{1} << i % 8;
    double sum = 0;
    for (std::size_t lower = 0; lower < bit; ++lower) {
      sum += row[bit + lower];
      row[lower] += row[bit + lower];
    }
    position_[i] = sum;
    pull_[i] = weights_[i] * (goal_[i] - sum);
  }
}

// Moves towards the nearest point of the affine hull, and drops each point whose mass runs out on
// the way. Steps start from the true residual, so rounding errors do not add up.
void Corral::settle() {
  for (bool arrived = false; !arrived;) {
    work_ += 100 + table_.size() + points_.size() * (points_.size() / 2 + weights_.size() / 8);
    std::vector<double> step = products_with(pull_);
    std::vector<double> ones(points_.size(), 1);
    factor_.solve_lower(step);
    factor_.solve_lower(ones);
    const double multiplier = dot(step, ones) / dot(ones, ones);  // Keeps the total mass at 1.
    for (std::size_t p = 0; p < step.size(); ++p) step[p] -= multiplier * ones[p];
    factor_.solve_upper(step);

    double length = 1;
    for (std::size_t p = 0; p < step.size(); ++p)
      if (step[p] < 0) length = std::min(length, masses_[p] / -step[p]);
    arrived = length == 1;
    for (std::size_t p = step.size(); p-- > 0;) {
      masses_[p] += length * step[p];
      if (masses_[p] > 1e-14 || (!arrived && step[p] > 0)) continue;
      factor_.remove(p);
      points_.erase(points_.begin() + static_cast<std::ptrdiff_t>(p));
      masses_.erase(masses_.begin() + static_cast<std::ptrdiff_t>(p));
    }
    update_position();
  }
}

}  // namespace tiltsat
