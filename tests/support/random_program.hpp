#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tests/support/harness.hpp"

namespace tiltsat::test {

// A small ground program over all of aspif. Its stable models come straight from the definition, by
// brute force over reducts; no product code takes part.
struct RandomProgram {
  using AtomSet = std::uint32_t;  // Bit a stands for atom a.
  using Weighted = std::vector<std::pair<int, int>>;
  struct Rule {
    bool choice = false;
    std::vector<int> head;
    Weighted body;
    std::optional<int> bound;
  };
  struct Edge {
    int from;
    int to;
    std::vector<int> condition;
  };

  explicit RandomProgram(std::uint64_t seed);

  std::string aspif() const;
  std::vector<AtomSet> stable_models() const;
  Answer shown(AtomSet model) const;
  std::vector<Weight> costs(AtomSet model) const;
  std::vector<AtomSet> optimal_models() const;
  std::vector<Answer> answers(const std::vector<AtomSet>& models) const;

  int atoms = 0;
  std::vector<Rule> rules;
  std::vector<std::pair<int, int>> externals;
  std::vector<int> assumptions;
  std::vector<Edge> edges;
  std::vector<std::pair<int, Weighted>> minimize;
  std::vector<int> projection;
  std::vector<std::pair<std::string, std::vector<int>>> outputs;
};

}  // namespace tiltsat::test
