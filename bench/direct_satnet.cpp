// SATNet's passes as the paper gives them, keeping V^T S up to date, for bench/satnet.py to time.

#include <cmath>
#include <cstddef>
#include <vector>

namespace {

struct Shape {
  std::size_t variables;
  std::size_t clauses;
  std::size_t rank;
};

float dot(const float* a, const float* b, std::size_t count) {
  float sum = 0;
  for (std::size_t i = 0; i < count; ++i) sum += a[i] * b[i];
  return sum;
}

// `update` turns a row's gradient into its new value. It gets the row's number and that gradient.
template <class Update>
void sweep_rows(Shape shape, const float* clauses, const bool* given, int sweeps, float* rows,
                Update update) {
  const auto [n, m, k] = shape;
  std::vector<float> product(k * m);
  std::vector<float> norms(n);
  const auto add = [&, m = m](std::size_t i, std::size_t d, float amount) {
    for (std::size_t j = 0; j < m; ++j) product[d * m + j] += amount * clauses[i * m + j];
  };
  for (std::size_t i = 0; i < n; ++i) {
    norms[i] = dot(&clauses[i * m], &clauses[i * m], m);
    for (std::size_t d = 0; d < k; ++d) add(i, d, rows[i * k + d]);
  }
  std::vector<float> next(k);
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    for (std::size_t i = 0; i < n; ++i) {
      if (given[i]) continue;
      for (std::size_t d = 0; d < k; ++d)
        next[d] = dot(&product[d * m], &clauses[i * m], m) - norms[i] * rows[i * k + d];
      update(i, next);
      for (std::size_t d = 0; d < k; ++d) {
        add(i, d, next[d] - rows[i * k + d]);
        rows[i * k + d] = next[d];
      }
    }
  }
}

}  // namespace

// One example. `slopes` has the loss's slope by each vector's first entry; `duals` starts at zero.
extern "C" void both_passes(std::size_t variables, std::size_t clause_count, std::size_t rank,
                            int sweeps, const float* clauses, const bool* given,
                            const float* slopes, float* vectors, float* duals) {
  const Shape shape{variables, clause_count, rank};
  std::vector<float> lengths(variables);
  sweep_rows(shape, clauses, given, sweeps, vectors, [&](std::size_t i, std::vector<float>& row) {
    lengths[i] = std::sqrt(dot(row.data(), row.data(), rank));
    for (float& entry : row) entry /= -lengths[i];
  });
  sweep_rows(shape, clauses, given, sweeps, duals, [&](std::size_t i, std::vector<float>& row) {
    row[0] -= slopes[i];
    const float radial = dot(row.data(), &vectors[i * rank], rank);
    for (std::size_t d = 0; d < rank; ++d)
      row[d] = (radial * vectors[i * rank + d] - row[d]) / (lengths[i] + 0.01F);
  });
}
