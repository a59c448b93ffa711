#include "sampling/hull/cholesky.hpp"

#include <array>
#include <cmath>

namespace tiltsat {

// Separate sums vectorise, and still add in the same order on every machine.
double dot(std::span<const double> a, std::span<const double> b) {
  std::array<double, 8> sums{};
  std::size_t i = 0;
  for (; i + sums.size() <= a.size(); i += sums.size())
    for (std::size_t k = 0; k < sums.size(); ++k) sums[k] += a[i + k] * b[i + k];
  double total = 0;
  for (; i < a.size(); ++i) total += a[i] * b[i];
  for (const double sum : sums) total += sum;
  return total;
}

bool Cholesky::append(std::vector<double> products, double square) {
  solve_lower(products);
  const double rest = square - dot(products, products);
  if (rest <= 1e-12 * square) return false;
  products.push_back(std::sqrt(rest));
  rows_.push_back(std::move(products));
  return true;
}

// Each later row is now one entry too long. Givens rotations of neighbouring columns fold it away.
void Cholesky::remove(std::size_t index) {
  rows_.erase(rows_.begin() + static_cast<std::ptrdiff_t>(index));
  struct Rotation {
    double cosine;
    double sine;
  };
  std::vector<Rotation> rotations;
  for (std::size_t r = index; r < rows_.size(); ++r) {
    double* entry = &rows_[r][index];
    double carried = *entry;
    for (const auto [cosine, sine] : rotations) {
      const double next = entry[1];
      *entry++ = cosine * carried + sine * next;
      carried = cosine * next - sine * carried;
    }
    const double length = std::sqrt(carried * carried + entry[1] * entry[1]);
    rotations.push_back({carried / length, entry[1] / length});
    *entry = length;
    rows_[r].pop_back();
  }
}

void Cholesky::solve_lower(std::span<double> values) const {
  for (std::size_t r = 0; r < rows_.size(); ++r)
    values[r] = (values[r] - dot(values.first(r), rows_[r])) / rows_[r][r];
}

void Cholesky::solve_upper(std::span<double> values) const {
  for (std::size_t r = rows_.size(); r-- > 0;) {
    const double* const row = rows_[r].data();
    const double value = values[r] /= row[r];
    for (std::size_t c = 0; c < r; ++c) values[c] -= value * row[c];
  }
}

}  // namespace tiltsat
