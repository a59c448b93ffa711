#include "heuristics/spread.hpp"

namespace tiltsat {

void Spread::propose(Random& random, std::vector<Lit>& out) const {
  const auto expected = static_cast<std::uint64_t>(kRare * static_cast<double>(models_));
  const std::size_t first = out.size();
  for (std::size_t i = 0; i < choices_.size(); ++i) {
    const bool rarely_true = counts_[i] < expected;
    const bool rarely_false = models_ - counts_[i] < expected;
    if ((rarely_true || rarely_false) && random.below(4) == 0)
      out.push_back(choices_[i] ^ rarely_false);
  }
  random.shuffle(std::span{out}.subspan(first));
}

void Spread::record(const Trail& model) {
  for (std::size_t i = 0; i < choices_.size(); ++i)
    counts_[i] += model.is_true(choices_[i]) ? 1 : 0;
  ++models_;
}

}  // namespace tiltsat
