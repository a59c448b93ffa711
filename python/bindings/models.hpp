#pragma once

#include <nanobind/ndarray.h>

#include <bit>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <vector>

#include "python/bindings/support.hpp"

namespace tiltsat::python {

// Collects rows for NumPy: one byte per eight atoms, the first atom in the lowest bit.
class PackedModels final : public ModelSink {
 public:
  // With a `batch` size, `receiver` gets the models whenever there are that many.
  explicit PackedModels(const Problem& problem, std::size_t batch = 0, nb::handle receiver = {})
      : row_bytes_{(problem.shown.size() + 7) / 8}, batch_{batch}, receiver_{receiver} {}

  void write(const ModelRows& rows, std::span<const double> weights) override {
    static_assert(std::endian::native == std::endian::little);
    probabilities.insert(probabilities.end(), weights.begin(), weights.end());
    for (std::size_t row = 0; row < rows.size(); ++row) {
      if (size_ == capacity_) grow();
      std::copy_n(reinterpret_cast<const std::uint8_t*>(rows[row].data()), row_bytes_,
                  bytes_.get() + row_bytes_ * size_);
      if (++size_ != batch_) continue;
      const nb::gil_scoped_acquire held;
      receiver_(take());
    }
  }

  // Needs the GIL.
  nb::ndarray<nb::numpy, std::uint8_t> take() {
    if (!bytes_) grow();
    std::uint8_t* const bytes = bytes_.release();
    const nb::capsule owner{bytes, [](void* memory) noexcept { std::free(memory); }};
    capacity_ = 0;
    return {bytes, {std::exchange(size_, 0), row_bytes_}, owner};
  }

  std::vector<double> probabilities;

 private:
  // `realloc` remaps large blocks, where a vector would copy them.
  void grow() {
    capacity_ = std::max<std::size_t>(2 * capacity_, 16);
    void* const grown = std::realloc(bytes_.get(), capacity_ * row_bytes_ + 1);
    if (grown == nullptr) throw std::bad_alloc{};
    static_cast<void>(bytes_.release());  // NOLINT(bugprone-unused-return-value): realloc took it.
    bytes_.reset(static_cast<std::uint8_t*>(grown));
  }

  std::size_t row_bytes_;
  std::size_t batch_;
  nb::handle receiver_;
  std::unique_ptr<std::uint8_t, decltype(&std::free)> bytes_{nullptr, std::free};
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

}  // namespace tiltsat::python
