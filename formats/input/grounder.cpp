#include "formats/input/grounder.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <filesystem>
#include <sstream>
#include <vector>

#include "formats/input/process.hpp"
#include "formats/input/scanner.hpp"
#include "problem/errors.hpp"

namespace tiltsat {
namespace {

constexpr int kNotFound = 127;

// Unlike `-m clingo`, this does not look for the module in the working directory.
constexpr const char* kRunClingoModule = R"(import importlib.util, runpy, sys
sys.path = [folder for folder in sys.path if folder]
if not importlib.util.find_spec("clingo"): sys.exit(127)
runpy.run_module("clingo", run_name="__main__"))";

std::vector<std::vector<std::string>> candidate_commands(const std::string& python) {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing here changes the environment.
  if (const char* chosen = std::getenv("TILTSAT_GRINGO")) return {{chosen}};
  std::error_code ignored;
  const std::string beside =
      std::filesystem::read_symlink("/proc/self/exe", ignored).replace_filename("python3");
  const auto by_module = [](const std::string& interpreter) {
    return std::vector<std::string>{interpreter, "-c", kRunClingoModule, "--mode=gringo"};
  };
  return {{"gringo"},
          {"clingo", "--mode=gringo"},
          by_module(python.empty() ? beside : python),
          by_module("python3")};
}

// The grounder reads one text from standard input, so its messages start with "-:LINE:".
std::string with_original_places(const std::string& messages, const Rewriting& program) {
  std::string result;
  std::istringstream lines{messages};
  for (std::string line; std::getline(lines, line);) {
    if (line.empty() || line.starts_with("*** ERROR: (")) continue;
    const std::size_t colon = line.find(':', 2);
    if (line.starts_with("-:") && colon != std::string::npos)
      if (const auto number =
              parse_number<std::size_t>(std::string_view{line}.substr(2, colon - 2)))
        line.replace(0, colon, program.place_of_line(*number));
    result += line + '\n';
  }
  return std::string{trim(result)};
}

}  // namespace

Grounding ground(const Rewriting& program, std::span<const std::string> constants,
                 const std::string& python, const Interrupt& interrupt) {
  for (std::vector<std::string>& command : candidate_commands(python)) {
    for (const std::string& constant : constants) command.push_back("--const=" + constant);
    auto run = run_process(command, program.text, interrupt);
    if (!run || run->exit_status == kNotFound) continue;
    if (run->signal != 0)
      throw InputError{fmt::format("{} was killed by signal {}", command[0], run->signal)};
    // Some releases exit with 0 after an error.
    std::string messages = with_original_places(run->err, program);
    if (run->exit_status != 0 || run->err.contains("*** ERROR"))
      throw InputError{messages.empty() ? fmt::format("{} failed: {}", command[0], trim(run->err))
                                        : messages};
    return {std::move(run->out), std::move(messages)};
  }
  throw InputError{
      "source programs need the grounder gringo, which was not found. Install it with 'sudo apt "
      "install gringo' or 'pip install clingo', or set TILTSAT_GRINGO to its "
      "path"};
}

}  // namespace tiltsat
