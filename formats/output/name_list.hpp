#pragma once

#include <cstring>
#include <string>
#include <string_view>
#include <vector>

#include "problem/names.hpp"
#include "solver/model_rows.hpp"

namespace tiltsat {

// Prints the true atoms of a row. Each name is spelt out once, with its separator.
class NameList {
 public:
  template <class Spell>
  NameList(const Names& names, char separator, Spell spell) {
    for (std::uint32_t i = 0; i < names.size(); ++i) {
      text_ += spell(names.name(i));
      text_ += separator;
      starts_.push_back(text_.size());
    }
    text_.append(kStep, ' ');
  }

  // The room that `print` needs.
  std::size_t most_bytes() const { return text_.size(); }

  char* print(ModelRows::Row row, char* const first) const {
    char* out = first;
    const char* const text = text_.data();
    const std::size_t* const starts = starts_.data();
    for_each_set_bit(row, [&](std::size_t column) {
      // Copies of a fixed size compile to a few moves; what they overshoot is overwritten.
      const std::size_t length = starts[column + 1] - starts[column];
      for (std::size_t done = 0; done < length; done += kStep)
        std::memcpy(out + done, text + starts[column] + done, kStep);
      out += length;
    });
    return out == first ? out : out - 1;
  }

 private:
  static constexpr std::size_t kStep = 32;

  std::string text_;
  std::vector<std::size_t> starts_{0};
};

}  // namespace tiltsat
