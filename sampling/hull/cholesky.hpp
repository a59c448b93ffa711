#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace tiltsat {

// The factor L of a Gram matrix G = L·Lᵀ whose vectors come and go. Each change takes quadratic
// time, where factoring anew would take cubic.
class Cholesky {
 public:
  std::size_t size() const { return rows_.size(); }

  // Takes a new vector's products with the others, and with itself. False, with no change, if it
  // depends on the others.
  bool append(std::vector<double> products, double square);
  void remove(std::size_t index);

  void solve_lower(std::span<double> values) const;  // By L.
  void solve_upper(std::span<double> values) const;  // By Lᵀ.

 private:
  std::vector<std::vector<double>> rows_;
};

double dot(std::span<const double> a, std::span<const double> b);

}  // namespace tiltsat
