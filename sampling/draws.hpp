#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <queue>
#include <vector>

#include "problem/results.hpp"
#include "solver/random.hpp"

namespace tiltsat {

// Keeps independent draws from the models that pass through, without keeping the models. Each draw
// knows the total mass at which it next changes hands, so a model that wins none costs nothing.
class Draws final : public ModelSink {
 public:
  Draws(std::uint64_t count, std::uint64_t seed);

  void write(const ModelRows& rows, std::span<const double> probabilities) override;
  // Returns how many there are: none if no model has passed.
  std::uint64_t pass_on(std::size_t columns, ModelSink& sink) const;

 private:
  using Deadline = std::pair<double, std::size_t>;

  std::vector<std::shared_ptr<const std::vector<std::uint64_t>>> winners_;
  std::priority_queue<Deadline, std::vector<Deadline>, std::greater<>> deadlines_;
  double mass_ = 0;
  Random random_;
};

}  // namespace tiltsat
