#pragma once

#include <array>
#include <cstddef>
#include <cstring>
#include <span>
#include <vector>

namespace tiltsat {

// Rows of numbers, each padded with zeros to whole cache lines.
template <class Real>
class PaddedRows {
 public:
  void reset(std::size_t rows, std::size_t columns) {
    lines_per_row_ = (columns + kPerLine - 1) / kPerLine;
    lines_.assign(rows * lines_per_row_, {});
  }
  std::size_t stride() const { return lines_per_row_ * kPerLine; }
  Real* operator[](std::size_t row) {
    return reinterpret_cast<Real*>(lines_.data()) + row * stride();
  }

 private:
  static constexpr std::size_t kPerLine = 64 / sizeof(Real);
  struct alignas(64) Line {
    std::array<Real, kPerLine> values;
  };

  std::vector<Line> lines_;
  std::size_t lines_per_row_ = 0;
};

// Gauss-Seidel sweeps over the rows of X under a matrix A, in vectors of `Bytes`. A block of rows
// of A X is one small matrix product, which stays in registers. Each row is then corrected for the
// changes before it, so the iteration is the same as if it went row by row.
template <class Real, std::size_t Bytes>
class BlockSweep {
 public:
  // NOLINTNEXTLINE(modernize-use-using): GCC drops the attribute from an alias of a dependent type.
  typedef Real Vector __attribute__((vector_size(Bytes), may_alias));
  using Row = Vector*;
  static constexpr std::size_t kBlock = Bytes == 64 ? 8 : 6;

  // Clears the matrix and the rows.
  void reset(std::size_t size, std::size_t rank) {
    size_ = size;
    panels_.assign((size + kBlock - 1) / kBlock * kBlock * size, 0);
    rows_.reset(size, rank);
    products_.reset(kBlock, rank);
    steps_.reset(kBlock, rank);
    parts_ = rows_.stride() * sizeof(Real) / Bytes;
  }
  Real& at(std::size_t row, std::size_t column) {
    return panels_[(row / kBlock * size_ + column) * kBlock + row % kBlock];
  }
  Real* row(std::size_t i) { return rows_[i]; }
  std::size_t parts() const { return parts_; }

  static Row as_row(Real* values) { return reinterpret_cast<Row>(values); }
  Real dot(const Vector* a, const Vector* b) const {
    Vector sum{};
    for (std::size_t p = 0; p < parts_; ++p) sum += a[p] * b[p];
    return total<Bytes>(reinterpret_cast<const Real*>(&sum));
  }

  // `update(i, product, row, step)` gets row i of A X, which it may overwrite, and sets the step by
  // which row i of X is to move.
  template <class Update>
  void sweep(Update update) {
    for (std::size_t first = 0; first < size_; first += kBlock) {
      const Real* const panel = &panels_[first * size_];
      std::size_t part = 0;
      for (; part + 2 <= parts_; part += 2) multiply<2>(panel, part);
      if (part < parts_) multiply<1>(panel, part);
      for (std::size_t r = 0; r < kBlock && first + r < size_; ++r) {
        const Row x = as_row(rows_[first + r]);
        const Row step = as_row(steps_[r]);
        update(first + r, as_row(products_[r]), x, step);
        for (std::size_t p = 0; p < parts_; ++p) {
          x[p] += step[p];
          for (std::size_t later = r + 1; later < kBlock; ++later)
            as_row(products_[later])[p] += panel[(first + r) * kBlock + later] * step[p];
        }
      }
    }
  }

 private:
  template <std::size_t Size>
  static Real total(const Real* values) {
    if constexpr (Size == sizeof(Real)) {
      return *values;
    } else {
      std::array<Real, Size / 2 / sizeof(Real)> half;
      for (std::size_t i = 0; i < half.size(); ++i) half[i] = values[i] + values[half.size() + i];
      return total<Size / 2>(half.data());
    }
  }

  template <std::size_t Parts>
  void multiply(const Real* panel, std::size_t part) {
    Vector sums[kBlock * Parts] = {};  // NOLINT(*-avoid-c-arrays): as in Pack.
    const Vector* x = as_row(rows_[0]) + part;
    for (std::size_t j = 0; j < size_; ++j, x += parts_, panel += kBlock) {
      __builtin_prefetch(panel + 64 * kBlock);
#pragma GCC unroll 16
      for (std::size_t i = 0; i < kBlock * Parts; ++i) sums[i] += panel[i / Parts] * x[i % Parts];
    }
#pragma GCC unroll 16
    for (std::size_t i = 0; i < kBlock * Parts; ++i)
      as_row(products_[i / Parts])[part + i % Parts] = sums[i];
  }

  std::size_t size_ = 0;
  std::size_t parts_ = 0;     // Vectors per row.
  std::vector<Real> panels_;  // Block by block, and column by column within a block.
  PaddedRows<Real> rows_;
  PaddedRows<Real> products_;
  PaddedRows<Real> steps_;
};

}  // namespace tiltsat
