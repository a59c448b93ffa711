#pragma once

#include <cassert>
#include <cstdint>
#include <span>
#include <vector>

#include "solver/random.hpp"

namespace tiltsat {

// A set of numbers below a bound, with all steps and a random choice in constant time.
class SparseSet {
 public:
  explicit SparseSet(std::size_t bound) : slots_(bound, kAbsent) {}

  bool empty() const { return items_.empty(); }
  std::span<const std::uint32_t> items() const { return items_; }
  std::uint32_t any(Random& random) const { return items_[random.below(items_.size())]; }

  void insert(std::uint32_t item) {
    if (slots_[item] != kAbsent) return;
    slots_[item] = static_cast<std::uint32_t>(items_.size());
    items_.push_back(item);
  }
  void erase(std::uint32_t item) {
    assert(slots_[item] != kAbsent);
    items_[slots_[item]] = items_.back();
    slots_[items_.back()] = slots_[item];
    slots_[item] = kAbsent;
    items_.pop_back();
  }
  void clear() {
    for (const std::uint32_t item : items_) slots_[item] = kAbsent;
    items_.clear();
  }

 private:
  static constexpr std::uint32_t kAbsent = ~0U;

  std::vector<std::uint32_t> items_;
  std::vector<std::uint32_t> slots_;
};

}  // namespace tiltsat
