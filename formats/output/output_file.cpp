#include "formats/output/output_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <system_error>
#include <utility>

#include "problem/errors.hpp"

namespace tiltsat {
namespace {

constexpr std::size_t kBufferBytes = 1 << 17;

}  // namespace

OutputFile::OutputFile(const std::string& path) : name_{path}, descriptor_{STDOUT_FILENO} {
  struct stat existing{};
  if (path.empty() || path == "-") {
    name_ = "standard output";
  } else if (const bool exists = stat(path.c_str(), &existing) == 0;
             exists && (!S_ISREG(existing.st_mode) || path.starts_with("/dev/std"))) {
    descriptor_ = open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
  } else {
    if (exists && access(path.c_str(), W_OK) != 0) fail();
    replaces_ = exists;
    destination_ = exists ? std::filesystem::canonical(path).string() : path;
    temporary_ = fmt::format("{}.{}.part", destination_, getpid());
    descriptor_ = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                       exists ? existing.st_mode & 0777 : 0666);
  }
  if (descriptor_ < 0) fail();
  interactive_ = isatty(descriptor_) != 0;
}

OutputFile::~OutputFile() {
  if (descriptor_ > STDERR_FILENO) close(descriptor_);
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void OutputFile::fail() const {
  throw WriteError{
      fmt::format("cannot write to {}: {}", name_, std::generic_category().message(errno))};
}

char* OutputFile::reserve(std::size_t bytes) {
  if (used_ + bytes > buffer_.size()) {
    flush();
    buffer_.resize(std::max({buffer_.size(), bytes, kBufferBytes}));
  }
  return buffer_.data() + used_;
}

void OutputFile::write(std::string_view text) {
  advance(std::copy(text.begin(), text.end(), reserve(text.size())));
}

void OutputFile::flush_if_interactive() {
  if (interactive_) flush();
}

void OutputFile::flush() {
  for (std::size_t done = 0; done < used_;) {
    const ssize_t written = ::write(descriptor_, buffer_.data() + done, used_ - done);
    if (written < 0 && errno != EINTR) fail();
    done += static_cast<std::size_t>(std::max<ssize_t>(written, 0));
  }
  used_ = 0;
}

void OutputFile::commit() {
  flush();
  if (temporary_.empty()) return;
  if (close(std::exchange(descriptor_, -1)) != 0) fail();
  if (std::rename(temporary_.c_str(), destination_.c_str()) != 0) fail();
  temporary_.clear();
}

}  // namespace tiltsat
