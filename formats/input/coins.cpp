#include "formats/input/coins.hpp"

#include <fmt/format.h>

#include <vector>

#include "formats/input/terms.hpp"

namespace tiltsat {

double remainder_of(std::span<const double> probabilities) {
  long double sum = 0;
  for (const double probability : probabilities) {
    if (!(probability >= 0 && probability <= 1))
      throw TextError{fmt::format("{} is not a probability between 0 and 1", probability)};
    sum += probability;
  }
  // A computed probability has 15 digits.
  const double rounding = 1e-15 * (static_cast<double>(probabilities.size()) - 1);
  const auto remainder = static_cast<double>(1 - sum);
  if (remainder < -rounding)
    throw TextError{
        fmt::format("the sum of these probabilities, {:.15g}, exceeds 1", 1 - remainder)};
  return remainder <= rounding ? 0 : remainder;
}

void add_coin(std::span<const Target> sides, Problem& problem) {
  std::vector<double> probabilities;
  std::vector<Side> coin;
  for (Target side : sides) {
    probabilities.push_back(side.probability);
    coin.push_back({side.lit, side.probability});
    side.of_coin = true;
    problem.add_target(std::move(side));
  }
  const double remainder = remainder_of(probabilities);
  if (sides.size() == 1) return problem.coins.push({coin[0], {~coin[0].lit, remainder}});

  if (remainder > 0) {
    const Var none = problem.program.add_atom();
    problem.program.add_rule(HeadKind::choice, {&none, 1}, {});
    coin.push_back({Lit{none}, remainder});
  }
  std::vector<Lit> lits;
  lits.reserve(coin.size());
  for (const Side& side : coin) lits.push_back(side.lit);
  problem.program.add_exactly_one(lits);
  problem.coins.push(coin);
}

}  // namespace tiltsat
