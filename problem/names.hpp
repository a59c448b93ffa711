#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "solver/literal.hpp"
#include "solver/ragged.hpp"

namespace tiltsat {

// Named literals, in the order of their first mention.
class Names {
 public:
  std::uint32_t size() const { return texts_.size(); }
  std::string_view name(std::size_t i) const { return {texts_[i].data(), texts_[i].size()}; }
  std::span<const Lit> lits() const { return lits_; }
  void rebind(std::uint32_t i, Lit lit) { lits_[i] = lit; }

  // Returns the index of the name. One that is already there keeps its literal.
  std::uint32_t add(std::string_view name, Lit lit);
  std::optional<Lit> find(std::string_view name) const;

  // The name that `typed` most likely stands for, if any is close.
  std::optional<std::string_view> closest(std::string_view typed) const;

 private:
  std::size_t slot_of(std::string_view name) const;

  Ragged<char> texts_;
  std::vector<Lit> lits_;
  // Open addressing, since ground programs bring names by the million. Holds index + 1, or 0.
  std::vector<std::uint32_t> slots_ = std::vector<std::uint32_t>(16);
};

}  // namespace tiltsat
