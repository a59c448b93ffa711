#include "relaxations/satnet/mixing.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <numbers>
#include <numeric>

#include "relaxations/satnet/block_sweep.hpp"
#include "solver/random.hpp"
#include "solver/turns.hpp"

namespace tiltsat {
namespace {

// One thread's share of a batch. Given variables lie in the plane of the first two dimensions.
template <class Real, std::size_t Bytes>
class Mixer {
 public:
  Mixer(const MixingBatch<Real>& batch, const MixingOptions& options)
      : batch_{batch}, options_{options}, order_(batch.variables - 1) {
    std::iota(order_.begin(), order_.end(), 1);
    Random{options.seed}.shuffle(std::span{order_});
  }

  void forward(std::size_t example) {
    load(example);
    start_vectors();
    Real first_gain = 0;
    std::uint32_t& sweeps = batch_.sweeps[example] = 0;
    while (sweeps < options_.sweeps && !options_.interrupt->raised()) {
      const Real gain = descend();
      if (sweeps++ == 0) first_gain = gain;
      if (gain < static_cast<Real>(options_.tolerance) * first_gain) break;
    }
    for (std::size_t o = 0; o < open_.size(); ++o)
      std::copy_n(sweep_.row(o), batch_.rank, vector(open_[o]));
    for (std::uint32_t v = 1; v <= batch_.visible; ++v)
      batch_.outputs[slot(v)] = is_given(v) ? batch_.inputs[slot(v)] : probability(vector(v));
  }

  void backward(std::size_t example, std::span<const Real> output_slopes,
                std::span<Real> input_slopes, std::span<Real> duals) {
    load(example);
    for (std::size_t o = 0; o < open_.size(); ++o) {
      const std::uint32_t v = open_[o];
      std::copy_n(vector(v), batch_.rank, vectors_[o]);
      if (v > batch_.visible) continue;
      constants_[o][0] = output_slopes[slot(v)] / (kPi * std::sin(kPi * batch_.outputs[slot(v)]));
      input_slopes[slot(v)] = 0;
    }
    for (std::uint32_t s = 0; s < batch_.sweeps[example] && !options_.interrupt->raised(); ++s)
      relax_duals();

    duals = duals.subspan(example * batch_.variables * batch_.rank, batch_.variables * batch_.rank);
    std::ranges::fill(duals, 0);
    for (std::size_t o = 0; o < open_.size(); ++o)
      std::copy_n(sweep_.row(o), batch_.rank, &duals[open_[o] * batch_.rank]);
    for (const std::uint32_t v : std::span{given_}.subspan(1)) {
      const auto [along, across] = in_plane(v, open_, [&](std::size_t o) { return sweep_.row(o); });
      const Real angle = kPi * batch_.inputs[slot(v)];
      input_slopes[slot(v)] = output_slopes[slot(v)] -
                              kPi * (along * std::sin(angle) + across * side(v) * std::cos(angle));
    }
  }

 private:
  using Sweep = BlockSweep<Real, Bytes>;
  using Row = typename Sweep::Row;
  static constexpr Real kPi = std::numbers::pi_v<Real>;
  static constexpr Real kTiny = 1e-15F;

  std::size_t slot(std::uint32_t v) const { return example_ * batch_.visible + v - 1; }
  bool is_given(std::uint32_t v) const { return v <= batch_.visible && batch_.given[slot(v)]; }
  Real* vector(std::uint32_t v) const {
    return &batch_.vectors[(example_ * batch_.variables + v) * batch_.rank];
  }
  Real& pull(std::size_t o) const { return batch_.pulls[example_ * batch_.variables + open_[o]]; }
  Real side(std::uint32_t v) const { return Random{options_.seed + slot(v)}.coin() ? 1 : -1; }

  // The first two dimensions of the sum over `others` of C_vj times `vector_of(position of j)`.
  template <class VectorOf>
  std::array<Real, 2> in_plane(std::uint32_t v, std::span<const std::uint32_t> others,
                               VectorOf vector_of) const {
    const Real* const weights = &batch_.matrix[v * batch_.variables];
    std::array<Real, 2> sum{};
    for (std::size_t i = 0; i < others.size(); ++i)
      for (std::size_t d = 0; d < 2; ++d) sum[d] += weights[others[i]] * vector_of(i)[d];
    return sum;
  }

  void load(std::size_t example) {
    example_ = example;
    open_.clear();
    given_.assign(1, 0);
    for (const std::uint32_t v : order_) (is_given(v) ? given_ : open_).push_back(v);
    sweep_.reset(open_.size(), batch_.rank);
    vectors_.reset(open_.size(), batch_.rank);
    constants_.reset(open_.size(), batch_.rank);
    for (std::size_t o = 0; o < open_.size(); ++o) {
      const Real* const weights = &batch_.matrix[open_[o] * batch_.variables];
      Real* const packed = &sweep_.at(o, 0);
      for (std::size_t j = 0; j < open_.size(); ++j) packed[j * Sweep::kBlock] = weights[open_[j]];
      sweep_.at(o, o) = 0;
    }
  }

  void start_vectors() {
    std::vector<std::array<Real, 2>> fixed;
    for (const std::uint32_t v : given_) {
      const Real angle = v == 0 ? kPi : kPi * batch_.inputs[slot(v)];
      fixed.push_back({-std::cos(angle), v == 0 ? 0 : side(v) * std::sin(angle)});
      std::fill_n(vector(v), batch_.rank, 0);
      std::ranges::copy(fixed.back(), vector(v));
    }
    Random random{Random::mix(options_.seed) + example_};
    for (std::size_t o = 0; o < open_.size(); ++o) {
      std::ranges::copy(in_plane(open_[o], given_, [&](std::size_t i) { return fixed[i].data(); }),
                        constants_[o]);
      for (std::size_t d = 0; d < batch_.rank; ++d)
        sweep_.row(o)[d] = static_cast<Real>(random.uniform() - 0.5);
      const Row v = Sweep::as_row(sweep_.row(o));
      const Real length = std::sqrt(sweep_.dot(v, v));
      for (std::size_t p = 0; p < sweep_.parts(); ++p) v[p] /= length;
    }
  }

  // Returns how far the objective fell.
  Real descend() {
    const auto overshoot = static_cast<Real>(options_.overshoot);
    Real gain = 0;
    sweep_.sweep([&](std::size_t o, Row gradient, Row v, Row step) {
      for (std::size_t p = 0; p < sweep_.parts(); ++p)
        gradient[p] += Sweep::as_row(constants_[o])[p];
      const Real length = pull(o) = std::sqrt(sweep_.dot(gradient, gradient));
      if (length < kTiny) return void(std::fill_n(step, sweep_.parts(), typename Sweep::Vector{}));
      const Real forward = -(1 + overshoot) / length;
      const Real scale = 1 / std::sqrt(1 + 2 * overshoot * (1 + overshoot) +
                                       -2 * overshoot * forward * sweep_.dot(gradient, v));
      for (std::size_t p = 0; p < sweep_.parts(); ++p)
        step[p] = scale * forward * gradient[p] - (1 + scale * overshoot) * v[p];
      gain += length * sweep_.dot(step, step);
    });
    return gain;
  }

  void relax_duals() {
    const auto stride = static_cast<Real>(1 + options_.overshoot);
    sweep_.sweep([&](std::size_t o, Row rest, Row u, Row step) {
      const Row v = Sweep::as_row(vectors_[o]);
      for (std::size_t p = 0; p < sweep_.parts(); ++p)
        rest[p] = Sweep::as_row(constants_[o])[p] - rest[p];
      const Real radial = sweep_.dot(rest, v);
      const Real stiffness = pull(o) + static_cast<Real>(options_.damping);
      const Real give = stiffness < kTiny ? 0 : 1 / stiffness;
      for (std::size_t p = 0; p < sweep_.parts(); ++p)
        step[p] = stride * (give * (rest[p] - radial * v[p]) - u[p]);
    });
  }

  // Kept off 0 and 1, where its slope is infinite.
  Real probability(const Real* v) const {
    constexpr Real kEdge = 1e-4F;
    const Real across = std::sqrt(std::inner_product(v + 1, v + batch_.rank, v + 1, Real{}));
    return std::clamp(std::atan2(across, -v[0]) / kPi, kEdge, 1 - kEdge);
  }

  const MixingBatch<Real>& batch_;
  const MixingOptions& options_;
  std::vector<std::uint32_t> order_;
  std::size_t example_ = 0;
  std::vector<std::uint32_t> open_;
  std::vector<std::uint32_t> given_;
  Sweep sweep_;
  PaddedRows<Real> vectors_;    // Per open variable, in the backward pass.
  PaddedRows<Real> constants_;  // Per open variable: the pull of the given ones, or of the loss.
};

template <class Real, class Pass>
void for_each_example(const MixingBatch<Real>& batch, const MixingOptions& options, Pass pass) {
  const std::size_t count = batch.sweeps.size();
  // Starting a thread costs about as much as this many multiplications.
  constexpr std::size_t kWorthAThread = 1'000'000;
  const std::size_t work =
      count * batch.variables * (batch.variables + 100) * batch.rank * options.sweeps;
  const std::size_t threads = std::min({std::size_t{options.threads}, count, work / kWorthAThread});
  std::atomic<std::size_t> next = 0;
  run_side_by_side(std::max(static_cast<std::uint32_t>(threads), 1U), [&](std::uint32_t) {
    dispatch(options.width, [&]<class P> {
      Mixer<Real, P::kBytes> mixer{batch, options};
      for (std::size_t example = next++; example < count && !options.interrupt->raised();
           example = next++)
        pass(mixer, example);
    });
  });
}

}  // namespace

template <class Real>
void mix_forward(const MixingBatch<Real>& batch, const MixingOptions& options) {
  for_each_example(batch, options,
                   [](auto& mixer, std::size_t example) { mixer.forward(example); });
}

template <class Real>
void mix_backward(const MixingBatch<Real>& batch, const MixingOptions& options,
                  std::span<const Real> output_slopes, std::span<Real> input_slopes,
                  std::span<Real> duals) {
  for_each_example(batch, options, [&](auto& mixer, std::size_t example) {
    mixer.backward(example, output_slopes, input_slopes, duals);
  });
}

template void mix_forward(const MixingBatch<float>&, const MixingOptions&);
template void mix_forward(const MixingBatch<double>&, const MixingOptions&);
template void mix_backward(const MixingBatch<float>&, const MixingOptions&, std::span<const float>,
                           std::span<float>, std::span<float>);
template void mix_backward(const MixingBatch<double>&, const MixingOptions&,
                           std::span<const double>, std::span<double>, std::span<double>);

}  // namespace tiltsat
