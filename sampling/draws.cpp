#include "sampling/draws.hpp"

#include <algorithm>

namespace tiltsat {

Draws::Draws(std::uint64_t count, std::uint64_t seed) : winners_(count), random_{~seed} {
  for (std::size_t draw = 0; draw < count; ++draw) deadlines_.emplace(0, draw);
}

void Draws::write(const ModelRows& rows, std::span<const double> probabilities) {
  for (std::size_t row = 0; row < rows.size(); ++row) {
    mass_ += probabilities.empty() ? 1 : probabilities[row];
    if (deadlines_.top().first >= mass_) continue;
    const auto model =
        std::make_shared<const std::vector<std::uint64_t>>(rows[row].begin(), rows[row].end());
    while (deadlines_.top().first < mass_) {
      const std::size_t draw = deadlines_.top().second;
      deadlines_.pop();
      winners_[draw] = model;
      // A winner at mass M lasts until mass T with probability M / T.
      deadlines_.emplace(mass_ / random_.uniform(), draw);
    }
  }
}

std::uint64_t Draws::pass_on(std::size_t columns, ModelSink& sink) const {
  if (mass_ == 0) return 0;
  ModelRows rows{columns};
  for (const auto& winner : winners_) {
    rows.clear();
    std::ranges::copy(*winner, rows.append(1));
    sink.write(rows, {});
  }
  return winners_.size();
}

}  // namespace tiltsat
