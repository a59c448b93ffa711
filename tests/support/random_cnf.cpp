#include "tests/support/random_cnf.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "solver/random.hpp"

namespace tiltsat::test {
namespace {

std::vector<int> literals(Random& random, std::uint32_t count, int variables) {
  std::vector<int> lits(count);
  for (int& lit : lits)
    lit = (1 + static_cast<int>(random.below(variables))) * (random.coin() ? 1 : -1);
  return lits;
}

}  // namespace

RandomCnf::RandomCnf(std::uint64_t seed) {
  Random random{seed};
  variables = 1 + static_cast<int>(random.below(11));
  for (std::uint32_t left = random.below(3 * static_cast<std::size_t>(variables)); left > 0; --left)
    clauses.push_back(literals(random, random.below(20) == 0 ? 1 : 2 + random.below(4), variables));
  for (std::uint32_t left = random.below(3); left > 0; --left) {
    const std::vector<int> gate = literals(random, 3, variables);
    clauses.insert(clauses.end(), {gate, {-gate[0], -gate[1]}, {-gate[0], -gate[2]}});
  }
  for (std::uint32_t left = random.below(3); left > 0; --left)
    parities.push_back(literals(random, 1 + random.below(12), variables));
}

std::string RandomCnf::dimacs() const {
  std::string text = fmt::format("p cnf {} {}\n", variables, clauses.size());
  for (const auto& clause : clauses) text += fmt::format("{} 0\n", fmt::join(clause, " "));
  for (const auto& parity : parities) text += fmt::format("x{} 0\n", fmt::join(parity, " "));
  return text;
}

std::vector<Answer> RandomCnf::models() const {
  std::vector<Answer> found;
  for (std::uint32_t bits = 0; bits < 1U << variables; ++bits) {
    const auto holds = [bits](int lit) {
      return (bits >> (std::abs(lit) - 1) & 1) == (lit > 0 ? 1 : 0);
    };
    const auto any = [&](const auto& lits) { return std::ranges::any_of(lits, holds); };
    const auto odd = [&](const auto& lits) { return std::ranges::count_if(lits, holds) % 2 == 1; };
    if (!std::ranges::all_of(clauses, any) || !std::ranges::all_of(parities, odd)) continue;
    std::vector<std::string> atoms;
    for (int var = 1; var <= variables; ++var)
      if (holds(var)) atoms.push_back(std::to_string(var));
    found.push_back(join_sorted(atoms));
  }
  std::ranges::sort(found);
  return found;
}

std::string random_3sat(int variables, int clauses, std::uint64_t seed) {
  Random random{seed};
  std::string text = fmt::format("p cnf {} {}\n", variables, clauses);
  for (int i = 0; i < clauses; ++i)
    text += fmt::format("{} 0\n", fmt::join(literals(random, 3, variables), " "));
  return text;
}

}  // namespace tiltsat::test
