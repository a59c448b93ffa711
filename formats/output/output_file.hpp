#pragma once

#include <cstddef>
#include <cstdio>
#include <string>
#include <string_view>
#include <vector>

namespace tiltsat {

// Buffered text for standard output or a file. A regular file is replaced only by `commit`, so a
// run that fails leaves the old one as it was. Failures throw WriteError.
class OutputFile {
 public:
  // An empty path, or "-", is standard output.
  explicit OutputFile(const std::string& path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  // Room for at least `bytes`, to be followed by `advance` with the end of what was written.
  char* reserve(std::size_t bytes);
  void advance(const char* end) { used_ = static_cast<std::size_t>(end - buffer_.data()); }
  void write(std::string_view text);

  // Lets a person at a terminal see models as they come.
  void flush_if_interactive();
  void flush();
  void commit();
  bool is_interactive() const { return interactive_; }
  bool replaces_a_file() const { return replaces_; }

 private:
  [[noreturn]] void fail() const;

  std::string name_;
  std::string destination_;
  std::string temporary_;
  int descriptor_;
  bool interactive_ = false;
  bool replaces_ = false;
  std::vector<char> buffer_;
  std::size_t used_ = 0;
};

}  // namespace tiltsat
