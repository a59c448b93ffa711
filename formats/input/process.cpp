#include "formats/input/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <memory>
#include <system_error>

#include "formats/input/source.hpp"
#include "problem/errors.hpp"

namespace tiltsat {
namespace {

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

void require(bool succeeded) {
  if (!succeeded)
    throw std::system_error{errno, std::generic_category(), "cannot run the grounder"};
}

// False at the end of the stream.
bool read_some(int descriptor, std::string& text) {
  std::array<char, 1 << 16> block;
  const ssize_t size = read(descriptor, block.data(), block.size());
  require(size >= 0 || errno == EINTR);
  if (size > 0) text.append(block.data(), static_cast<std::size_t>(size));
  return size != 0;
}

class Child {
 public:
  explicit Child(pid_t pid) : pid_{pid} {}
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() {
    if (pid_ == 0) return;
    kill(pid_, SIGKILL);
    wait();
  }

  int wait() {
    int status = 0;
    while (waitpid(pid_, &status, 0) < 0 && errno == EINTR) continue;
    pid_ = 0;
    return status;
  }

 private:
  pid_t pid_;
};

// The process, or 0 if there is no such program.
pid_t spawn(std::vector<std::string>& command, const std::array<int, 3>& standard_streams) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int stream = 0; stream < 3; ++stream)
    posix_spawn_file_actions_adddup2(&actions, standard_streams.at(stream), stream);
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (std::string& argument : command) arguments.push_back(argument.data());
  arguments.push_back(nullptr);
  pid_t pid = 0;
  const int error = posix_spawnp(&pid, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  errno = error;
  require(error == 0 || error == ENOENT);
  return error == 0 ? pid : 0;
}

}  // namespace

std::optional<ProcessResult> run_process(std::vector<std::string> command, std::string_view input,
                                         const Interrupt& interrupt) {
  // With files for its input and its messages, the child has one pipe only and cannot deadlock.
  const File in{std::tmpfile()};
  const File err{std::tmpfile()};
  require(in && err && std::fwrite(input.data(), 1, input.size(), in.get()) == input.size() &&
          std::fflush(in.get()) == 0 && lseek(fileno(in.get()), 0, SEEK_SET) == 0);
  std::array<int, 2> ends{};
  require(pipe2(ends.data(), O_CLOEXEC) == 0);
  const File out{fdopen(ends[0], "r")};
  File child_end{fdopen(ends[1], "w")};
  const pid_t pid = spawn(command, {fileno(in.get()), ends[1], fileno(err.get())});
  if (pid == 0) return std::nullopt;
  Child child{pid};
  child_end.reset();

  ProcessResult result;
  constexpr int kPollMilliseconds = 50;
  for (pollfd readable{ends[0], POLLIN, 0};;) {
    const bool ready = poll(&readable, 1, kPollMilliseconds) > 0;
    if (interrupt.raised()) throw Interrupted{"interrupted while grounding"};
    if (ready && !read_some(ends[0], result.out)) break;
    if (result.out.size() >= kMostInputBytes)
      throw InputError{"the ground program is larger than the limit of 4 GiB"};
  }
  const int status = child.wait();
  result.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  result.exit_status = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
  require(lseek(fileno(err.get()), 0, SEEK_SET) == 0);
  while (read_some(fileno(err.get()), result.err)) continue;
  return result;
}

}  // namespace tiltsat
