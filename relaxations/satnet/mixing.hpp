#pragma once

#include <cstdint>
#include <span>

#include "solver/interrupt.hpp"
#include "solver/lanes/dispatch.hpp"

namespace tiltsat {

// SATNet's layer (Wang, Donti, Wilder and Kolter, 2019). Variable 0 stands for "true"; the visible
// variables follow, then the helpers. Each has a unit vector, and those that are not given minimise
// the sum of C_ij (v_i . v_j).
struct MixingOptions {
  std::uint32_t sweeps = 40;
  double tolerance = 1e-7;  // It stops once a sweep gains this share of what the first one did.
  double overshoot = 0;     // Each step goes this share further than to the coordinate's minimum.
  double damping = 0.01;    // Of the backward pass, which is exact at 0.
  std::uint64_t seed = 1;
  std::uint32_t threads = 1;
  VectorWidth width = widest_vectors();
  const Interrupt* interrupt = &kNeverInterrupted;
};

// The arrays of one batch. All but the matrix have the example as their first index.
template <class Real>
struct MixingBatch {
  std::size_t variables;
  std::size_t visible;
  std::size_t rank;
  std::span<const Real> matrix;  // C, which is symmetric. Its diagonal has no effect.
  std::span<const Real> inputs;  // Per visible variable: a probability, if it is given.
  std::span<const bool> given;

  // The forward pass writes these, and the backward pass reads them.
  std::span<Real> outputs;  // Per visible variable.
  std::span<Real> vectors;  // Per variable and dimension.
  std::span<Real> pulls;    // Per variable: the length of its gradient.
  std::span<std::uint32_t> sweeps;
};

template <class Real>
void mix_forward(const MixingBatch<Real>& batch, const MixingOptions& options);

// The implicit gradient, under the same options. `duals` is shaped like the vectors; with U and V
// for these, the slopes of the matrix are -U V^T, summed over the batch.
template <class Real>
void mix_backward(const MixingBatch<Real>& batch, const MixingOptions& options,
                  std::span<const Real> output_slopes, std::span<Real> input_slopes,
                  std::span<Real> duals);

}  // namespace tiltsat
