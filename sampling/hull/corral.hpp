#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sampling/hull/cholesky.hpp"

namespace tiltsat {

// One bit per coordinate.
using Point = std::vector<std::uint64_t>;

// The state of Wolfe's minimum-norm-point method (1976): affinely independent 0/1 points, mixed so
// as to come as near to a goal as they can. So there is at most one more point than coordinates.
class Corral {
 public:
  // Distance is the sum of squared differences, each times its weight.
  explicit Corral(std::vector<double> weights);

  void aim_at(std::span<const double> goal);
  // False if the point brings the mixture no nearer. Others may drop out.
  bool add(Point point);

  const std::vector<Point>& points() const { return points_; }
  std::span<const double> masses() const { return masses_; }
  std::span<const double> position() const { return position_; }
  // Per coordinate, how much a point gains by having it: the direction towards the goal.
  std::span<const double> pull() const { return pull_; }
  double worst_error() const;

  std::uint64_t work() const { return work_; }

 private:
  std::vector<double> products_with(std::span<const double> vector);
  void update_position();
  void settle();

  std::vector<double> weights_;
  std::vector<double> goal_;
  std::vector<Point> points_;
  std::vector<double> masses_;
  Cholesky factor_;  // Of the points, each extended by a coordinate of 1.
  std::vector<double> position_;
  std::vector<double> pull_;
  std::vector<double> table_;
  std::uint64_t work_ = 0;
};

}  // namespace tiltsat
