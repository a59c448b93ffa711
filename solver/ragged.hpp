#pragma once

#include <cassert>
#include <cstdint>
#include <initializer_list>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

namespace tiltsat {

// Rows of different lengths in one allocation.
template <class T>
class Ragged {
 public:
  using Entries = std::vector<std::pair<std::uint32_t, T>>;

  // Row k holds the items paired with k, in their given order.
  static Ragged grouped(std::size_t row_count, const Entries& entries) {
    Ragged result;
    result.starts_.assign(row_count + 2, 0);
    for (const auto& entry : entries) ++result.starts_[entry.first + 2];
    std::partial_sum(result.starts_.begin(), result.starts_.end(), result.starts_.begin());
    result.items_.resize(entries.size());
    for (const auto& [row, item] : entries) result.items_[result.starts_[row + 1]++] = item;
    result.starts_.pop_back();
    return result;
  }

  void push(std::span<const T> row) {
    items_.insert(items_.end(), row.begin(), row.end());
    starts_.push_back(static_cast<std::uint32_t>(items_.size()));
  }
  void push(std::initializer_list<T> row) { push(std::span{row.begin(), row.size()}); }

  std::uint32_t size() const { return static_cast<std::uint32_t>(starts_.size() - 1); }
  bool empty() const { return size() == 0; }
  std::span<const T> items() const { return items_; }

  std::span<const T> operator[](std::size_t row) const {
    assert(row < size());
    return {items_.data() + starts_[row], items_.data() + starts_[row + 1]};
  }

  struct Iterator {
    const Ragged* rows;
    std::uint32_t row;
    std::span<const T> operator*() const { return (*rows)[row]; }
    void operator++() { ++row; }
    bool operator==(const Iterator&) const = default;
  };
  Iterator begin() const { return {this, 0}; }
  Iterator end() const { return {this, size()}; }

 private:
  std::vector<T> items_;
  std::vector<std::uint32_t> starts_{0};
};

}  // namespace tiltsat
