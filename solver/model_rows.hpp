#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "solver/random.hpp"
#include "solver/search/trail.hpp"

namespace tiltsat {

// Models as rows of packed bits, one column per literal of interest. Unused bits are 0.
class ModelRows {
 public:
  using Row = std::span<const std::uint64_t>;

  explicit ModelRows(std::size_t columns) : stride_{(columns + 63) / 64} {}

  std::size_t size() const { return size_; }
  std::size_t stride() const { return stride_; }
  Row operator[](std::size_t row) const { return {words_.data() + row * stride_, stride_}; }
  void clear() { size_ = 0; }

  // The words of `count` new rows, all of which the caller must write.
  std::uint64_t* append(std::size_t count) {
    size_ += count;
    if (words_.size() < size_ * stride_) words_.resize(size_ * stride_);
    return words_.data() + (size_ - count) * stride_;
  }

  void append(const Trail& model, std::span<const Lit> columns) {
    append_where(columns, [&](Lit lit) { return model.is_true(lit); });
  }

  template <class Holds>
  void append_where(std::span<const Lit> columns, Holds holds) {
    std::uint64_t* const row = append(1);
    for (std::size_t word = 0; word < stride_; ++word) {
      const auto lits = columns.subspan(64 * word);
      std::uint64_t bits = 0;
      for (std::size_t bit = std::min<std::size_t>(lits.size(), 64); bit-- > 0;)
        bits = 2 * bits + (holds(lits[bit]) ? 1 : 0);
      row[word] = bits;
    }
  }

 private:
  std::size_t stride_;
  std::size_t size_ = 0;
  std::vector<std::uint64_t> words_;
};

// Among a million rows, two collide with a probability of 3e-8.
inline std::uint64_t hash_of(ModelRows::Row row) {
  std::uint64_t hash = 1;
  for (const std::uint64_t word : row) hash = Random::mix(Random::mix(hash) + word);
  return hash;
}

inline bool test_bit(std::span<const std::uint64_t> words, std::size_t bit) {
  return (words[bit / 64] >> bit % 64 & 1) != 0;
}

template <class Visit>
void for_each_set_bit(std::span<const std::uint64_t> words, Visit visit) {
  for (std::size_t word = 0; word < words.size(); ++word)
    for (std::uint64_t bits = words[word]; bits != 0; bits &= bits - 1)
      visit(64 * word + static_cast<std::size_t>(std::countr_zero(bits)));
}

}  // namespace tiltsat
