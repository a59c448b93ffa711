#pragma once

#include <malloc.h>
#include <nanobind/ndarray.h>
#include <sys/mman.h>

#include <bit>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <vector>

#include "python/bindings/support.hpp"

namespace tiltsat::python {

// As NumPy does for its own arrays: faults on small pages would take half as long as the sampling.
inline void prefer_huge_pages(void* block, std::size_t bytes) {
  constexpr std::size_t kPage = 4096;
  if (bytes < 1024 * kPage) return;
  const std::size_t offset = reinterpret_cast<std::uintptr_t>(block) % kPage;
  madvise(static_cast<char*>(block) - offset, malloc_usable_size(block) + offset, MADV_HUGEPAGE);
}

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

  // Room for as many as are expected, up to a GiB. It costs nothing until it is used.
  void expect(std::size_t models) {
    capacity_ = std::min({models, batch_ > 0 ? batch_ : models,
                          (std::size_t{1} << 30) / (row_bytes_ + 1)}) /
                    2 +
                1;
    grow();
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
    prefer_huge_pages(grown, capacity_ * row_bytes_);
  }

  std::size_t row_bytes_;
  std::size_t batch_;
  nb::handle receiver_;
  std::unique_ptr<std::uint8_t, decltype(&std::free)> bytes_{nullptr, std::free};
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

}  // namespace tiltsat::python
