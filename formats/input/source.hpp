#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace tiltsat {

inline constexpr std::size_t kMostInputBytes = std::size_t{1} << 32;

// UTF-8 text, and what messages call it.
struct Source {
  std::string name;
  std::string text;

  // "name:line". It counts lines, so it is for messages only.
  std::string place(std::size_t offset) const;
};

// Decodes by the byte-order mark, and mends line breaks.
Source decoded(Source source);

// Reads a file, or standard input for "-". Undoes compression, and decodes it.
Source read_source(const std::string& path);

}  // namespace tiltsat
