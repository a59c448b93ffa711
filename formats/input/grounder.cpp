#include "formats/input/grounder.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <sstream>
#include <vector>

#include "formats/input/process.hpp"
#include "formats/input/scanner.hpp"
#include "problem/errors.hpp"

namespace tiltsat {
namespace {

std::vector<std::vector<std::string>> candidate_commands() {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing here changes the environment.
  if (const char* chosen = std::getenv("TILTSAT_GRINGO")) return {{chosen}};
  return {{"gringo"}, {"clingo", "--mode=gringo"}};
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
                 const Interrupt& interrupt) {
  for (std::vector<std::string>& command : candidate_commands()) {
    for (const std::string& constant : constants) command.push_back("--const=" + constant);
    auto run = run_process(command, program.text, interrupt);
    if (!run) continue;
    if (run->signal != 0)
      throw InputError{fmt::format("{} was killed by signal {}", command[0], run->signal)};
    // Some releases exit with 0 after an error.
    std::string messages = with_original_places(run->err, program);
    if (run->exit_status != 0 || run->err.find("*** ERROR") != std::string::npos)
      throw InputError{messages.empty() ? fmt::format("{} failed: {}", command[0], trim(run->err))
                                        : messages};
    return {std::move(run->out), std::move(messages)};
  }
  throw InputError{
      "source programs need the grounder gringo, which was not found. Install it with 'sudo apt "
      "install gringo' or 'conda install -c conda-forge clingo', or set TILTSAT_GRINGO to its "
      "path"};
}

}  // namespace tiltsat
