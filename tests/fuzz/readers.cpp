// libFuzzer harnesses for the readers; scripts/fuzz builds and starts them. A reader may refuse its
// input, but not crash, hang or throw anything else.

#include <cstdint>
#include <cstdlib>
#include <map>
#include <string_view>

#include "api/tiltsat.hpp"
#include "formats/input/scanner.hpp"
#include "solver/program/translation.hpp"

namespace tiltsat::test {
namespace {

// What was read must also be fit to solve.
void load_and_solve(const std::string& text, LoadOptions options) {
  Interrupt interrupt;
  const TimeLimit limit{interrupt, 0.02};
  options.interrupt = &interrupt;
  const Problem problem = load(std::array{decoded({"input", text})}, options);
  const Translation translation = translate(problem.program);
  make_solver(translation.theory, {.interrupt = &interrupt})->solve();
}

// Sizes of up to eight digits are allowed, and only slow.
bool may_declare_millions(std::string_view text) {
  std::size_t digits = 0;
  for (const char c : std::string{text} + ' ') {
    if (!is_digit(c) && digits >= 5 && digits <= 8) return true;
    digits = is_digit(c) ? digits + (digits > 0 || c != '0' ? 1 : 0) : 0;
  }
  return false;
}

constexpr const char* kProgram =
    "asp 1 0 0\n1 1 3 1 2 3 0 0\n4 1 a 1 1\n4 1 b 1 2\n4 4 p(1) 1 3\n0\n";

std::map<std::string_view, void (*)(const std::string&)> readers() {
  return {
      {"dimacs",
       [](const std::string& text) {
         if (!may_declare_millions(decoded({"", text}).text))
           load_and_solve(text, {.format = InputFormat::dimacs});
       }},
      {"aspif",
       [](const std::string& text) { load_and_solve(text, {.format = InputFormat::aspif}); }},
      {"problog",
       [](const std::string& text) { load_and_solve(text, {.format = InputFormat::problog}); }},
      {"lp",
       [](const std::string& text) {
         // An #include would read whatever file the fuzzer spells.
         if (!text.contains("include")) rewrite(std::array{Source{"input", text}}, false, nullptr);
       }},
      {"wcnf",
       [](const std::string& text) {
         const Source source = decoded({"input", text});
         if (may_declare_millions(source.text)) return;
         Interrupt interrupt;
         const TimeLimit limit{interrupt, 0.02};
         const auto method = text.size() % 2 == 0 ? MaxSatMethod::hybrid : MaxSatMethod::lbm;
         maxsat(read_wcnf(source), {.method = method, .interrupt = &interrupt});
       }},
      {"formula",
       [](const std::string& text) {
         if (text.size() % 2 == 0) return load_and_solve(kProgram, {.queries = {text}});
         encode(read_formulas(std::array{text}), 1);
       }},
      {"cost", [](const std::string& text) { load_and_solve(kProgram, {.costs = {text}}); }},
  };
}

}  // namespace
}  // namespace tiltsat::test

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  // NOLINTNEXTLINE(concurrency-mt-unsafe)
  static const auto read = tiltsat::test::readers().at(std::getenv("TILTSAT_READER"));
  try {
    read({data, data + size});
  } catch (const tiltsat::InputError&) {
    return 0;
  } catch (const tiltsat::Interrupted&) {
    return 0;
  }
  return 0;
}
