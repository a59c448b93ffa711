#include "problem/names.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

namespace tiltsat {
namespace {

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 0; j < b.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j] ? 0 : 1);
      diagonal = row[j + 1];
      row[j + 1] = std::min({replaced, row[j] + 1, diagonal + 1});
    }
  }
  return row.back();
}

}  // namespace

std::size_t Names::slot_of(std::string_view wanted) const {
  const std::size_t mask = slots_.size() - 1;
  std::size_t slot = std::hash<std::string_view>{}(wanted)&mask;
  while (slots_[slot] != 0 && name(slots_[slot] - 1) != wanted) slot = (slot + 1) & mask;
  return slot;
}

std::uint32_t Names::add(std::string_view new_name, Lit lit) {
  if (2 * std::size_t{size()} >= slots_.size()) {
    slots_.assign(4 * slots_.size(), 0);
    for (std::uint32_t i = 0; i < size(); ++i) slots_[slot_of(name(i))] = i + 1;
  }
  std::uint32_t& slot = slots_[slot_of(new_name)];
  if (slot == 0) {
    texts_.push(new_name);
    lits_.push_back(lit);
    slot = size();
  }
  return slot - 1;
}

std::optional<Lit> Names::find(std::string_view wanted) const {
  const std::uint32_t slot = slots_[slot_of(wanted)];
  return slot == 0 ? std::nullopt : std::optional{lits_[slot - 1]};
}

std::optional<std::string_view> Names::closest(std::string_view typed) const {
  constexpr std::size_t kLongestCompared = 200;
  if (typed.size() > kLongestCompared) return std::nullopt;
  std::optional<std::string_view> best;
  std::size_t limit = 2 + typed.size() / 4;
  for (std::uint32_t i = 0; i < size(); ++i) {
    const std::string_view candidate = name(i);
    if (candidate.size() >= typed.size() + limit) continue;
    const std::size_t distance = edit_distance(typed, candidate);
    if (distance >= limit || distance >= std::max(typed.size(), candidate.size())) continue;
    best = candidate;
    limit = distance;
  }
  return best;
}

}  // namespace tiltsat
