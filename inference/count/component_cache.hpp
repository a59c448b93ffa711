#pragma once

#include <optional>
#include <vector>

#include "inference/count/circuit.hpp"
#include "inference/count/splitter.hpp"

namespace tiltsat {

// Finds the node of a component that was counted before. It has one key per node of the circuit.
class ComponentCache {
 public:
  std::optional<Circuit::Id> find(ComponentKey key) const {
    const Circuit::Id node = slots_[slot_of(key)];
    return node == kEmpty ? std::nullopt : std::optional{node};
  }

  // A node with the key 0 is never found.
  void push(ComponentKey key) {
    if (2 * keys_.size() >= slots_.size()) {
      slots_.assign(4 * slots_.size(), kEmpty);
      for (Circuit::Id node = 0; node < keys_.size(); ++node)
        if (keys_[node] != 0) slots_[slot_of(keys_[node])] = node;
    }
    if (key != 0) slots_[slot_of(key)] = static_cast<Circuit::Id>(keys_.size());
    keys_.push_back(key);
  }

 private:
  static constexpr Circuit::Id kEmpty = ~0U;

  std::size_t slot_of(ComponentKey key) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t slot = static_cast<std::size_t>(key) & mask;
    while (slots_[slot] != kEmpty && keys_[slots_[slot]] != key) slot = (slot + 1) & mask;
    return slot;
  }

  std::vector<ComponentKey> keys_;
  std::vector<Circuit::Id> slots_ = std::vector<Circuit::Id>(1024, kEmpty);
};

}  // namespace tiltsat
