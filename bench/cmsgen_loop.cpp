// Runs CMSGen's sampling loop without Python, against the library inside the pycmsgen wheel. The
// wheel has no headers, so the few calls that we need are declared here.

#include <atomic>
#include <charconv>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <span>
#include <vector>

// NOLINTBEGIN(readability-identifier-naming): these names are CMSGen's.
namespace CMSGen {

struct Lit {
  std::uint32_t code;
};
struct lbool {
  std::uint8_t value;  // 0 is true.
};

class SATSolver {
 public:
  SATSolver(void* config, std::atomic<bool>* interrupt, unsigned* seed);
  ~SATSolver();
  void new_vars(std::size_t count);
  bool add_clause(const std::vector<Lit>& lits);
  lbool solve(const std::vector<Lit>* assumptions, bool only_sampling_set);
  const std::vector<lbool>& get_model() const;

 private:
  [[maybe_unused]] void* data_;
};

}  // namespace CMSGen
// NOLINTEND(readability-identifier-naming)

namespace {

void print(const std::vector<CMSGen::lbool>& model, std::vector<char>& line, std::FILE* file) {
  char* out = line.data();
  for (int var = 1; const CMSGen::lbool value : model) {
    out = std::to_chars(out, &line.back(), value.value == 0 ? var : -var).ptr;
    *out++ = ' ';
    ++var;
  }
  *out++ = '0';
  *out++ = '\n';
  std::fwrite(line.data(), 1, static_cast<std::size_t>(out - line.data()), file);
}

}  // namespace

// Draws until there are `most` models or `seconds` have passed, and returns how many there are.
// `numbers` holds the clauses as in DIMACS. Models are written to `path` unless it is null.
extern "C" long draw(int variables, const int* numbers, long count, unsigned seed, long most,
                     double seconds, const char* path) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::duration<double>{seconds};
  CMSGen::SATSolver solver{nullptr, nullptr, &seed};
  solver.new_vars(static_cast<std::size_t>(variables));
  std::vector<CMSGen::Lit> clause;
  for (const int number : std::span{numbers, static_cast<std::size_t>(count)}) {
    if (number == 0) {
      solver.add_clause(clause);
      clause.clear();
    } else {
      clause.push_back(
          {static_cast<std::uint32_t>(2 * (std::abs(number) - 1) + (number < 0 ? 1 : 0))});
    }
  }
  std::FILE* const file = path == nullptr ? nullptr : std::fopen(path, "w");
  std::vector<char> line(12 * static_cast<std::size_t>(variables) + 3);
  long drawn = 0;
  for (; drawn < most && std::chrono::steady_clock::now() < deadline; ++drawn) {
    if (solver.solve(nullptr, false).value != 0) break;
    if (file != nullptr) print(solver.get_model(), line, file);
  }
  if (file != nullptr) std::fclose(file);
  return drawn;
}
