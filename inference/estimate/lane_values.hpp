#pragma once

#include <array>
#include <cstdint>

#include "solver/lanes/mask.hpp"

namespace tiltsat {

// One number per lane, in groups that a byte of a mask selects from.
class LaneValues {
 public:
  float get(std::size_t lane) const { return groups_[lane / 8][lane % 8]; }
  void set(std::size_t lane, float value) { groups_[lane / 8][lane % 8] = value; }
  void clear() { *this = {}; }

  void add(const Mask& lanes, float amount) {
    for (std::size_t g = 0; g < kGroups; ++g) groups_[g] += selector(lanes, g) * amount;
  }

  double sum(const Mask& lanes) const {
    Group even{};
    Group odd{};
    for (std::size_t g = 0; g < kGroups; g += 2) {
      even += selector(lanes, g) * groups_[g];
      odd += selector(lanes, g + 1) * groups_[g + 1];
    }
    const Group all = even + odd;
    double total = 0;
    for (int i = 0; i < 8; ++i) total += all[i];
    return total;
  }

 private:
  using Group [[gnu::vector_size(32), gnu::may_alias]] = float;
  static constexpr std::size_t kGroups = kLaneCount / 8;

  alignas(32) static constexpr auto kSelectors = [] {
    std::array<std::array<float, 8>, 256> table{};
    for (std::size_t byte = 0; byte < table.size(); ++byte)
      for (std::size_t bit = 0; bit < 8; ++bit)
        table[byte][bit] = static_cast<float>(byte >> bit & 1);
    return table;
  }();

  static const Group& selector(const Mask& lanes, std::size_t group) {
    return reinterpret_cast<const Group&>(
        kSelectors[reinterpret_cast<const std::uint8_t*>(&lanes)[group]]);
  }

  alignas(32) Group groups_[kGroups] = {};  // NOLINT(*-avoid-c-arrays): as in Pack.
};

}  // namespace tiltsat
