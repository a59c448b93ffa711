#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solver/random.hpp"
#include "solver/search/trail.hpp"

namespace tiltsat {

// Keeps a sample without targets from missing rare literals. Fair coins on the inputs almost never
// select a feature that needs ten others, so literals below a small share are decided first.
class Spread {
 public:
  static constexpr double kRare = 0.05;

  explicit Spread(std::span<const Lit> choices) : choices_{choices}, counts_(choices.size()) {}

  // Appends some of the literals that are rare so far, in random order.
  void propose(Random& random, std::vector<Lit>& out) const;
  void record(const Trail& model);

  std::span<const Lit> choices() const { return choices_; }
  std::uint64_t models() const { return models_; }
  // Per choice, the models in which it was true.
  std::span<const std::uint64_t> counts() const { return counts_; }

 private:
  std::span<const Lit> choices_;
  std::vector<std::uint64_t> counts_;
  std::uint64_t models_ = 0;
};

}  // namespace tiltsat
