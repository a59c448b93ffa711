#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tests/support/harness.hpp"

namespace tiltsat::test {

// A small formula with clauses, gates and XOR lines, and its models by brute force.
struct RandomCnf {
  explicit RandomCnf(std::uint64_t seed);

  std::string dimacs() const;
  std::vector<Answer> models() const;

  int variables = 0;
  std::vector<std::vector<int>> clauses;
  std::vector<std::vector<int>> parities;
};

// Uniform random 3-SAT, as DIMACS.
std::string random_3sat(int variables, int clauses, std::uint64_t seed);

}  // namespace tiltsat::test
