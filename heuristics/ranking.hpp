#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solver/literal.hpp"
#include "solver/ragged.hpp"
#include "solver/random.hpp"

namespace tiltsat {

// Turns a policy's scores into the decisions for one model. Frequencies change only between models,
// so one ranking serves the whole search.
class Ranking {
 public:
  // Each tier of `others` follows the parameters in random order, with random signs.
  Ranking(std::span<const Lit> parameters, const Ragged<Lit>& others);

  // The same signs in no particular order. Both are valid until the next call.
  std::span<const Lit> signs(std::span<const float> scores, Random& random);
  std::span<const Lit> rank(std::span<const float> scores, Random& random);

 private:
  struct Entry {
    std::uint32_t key;
    Lit lit;
  };

  void sort_entries();

  std::span<const Lit> parameters_;
  std::vector<std::size_t> tier_ends_;
  std::vector<Entry> entries_;
  std::vector<Entry> spare_;
  std::vector<Lit> ranked_;
};

}  // namespace tiltsat
