#include "heuristics/ranking.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <numeric>

namespace tiltsat {

Ranking::Ranking(std::span<const Lit> parameters, const Ragged<Lit>& others)
    : parameters_{parameters},
      entries_(parameters.size()),
      spare_(parameters.size()),
      ranked_(parameters.size()) {
  for (const auto tier : others) {
    ranked_.insert(ranked_.end(), tier.begin(), tier.end());
    tier_ends_.push_back(ranked_.size());
  }
}

std::span<const Lit> Ranking::signs(std::span<const float> scores, Random& random) {
  for (std::size_t i = 0; i < scores.size(); ++i) ranked_[i] = parameters_[i] ^ (scores[i] < 0);
  for (std::size_t i = scores.size(); i < ranked_.size(); ++i)
    ranked_[i] = ranked_[i] ^ random.coin();
  return ranked_;
}

std::span<const Lit> Ranking::rank(std::span<const float> scores, Random& random) {
  // The bits of a positive float order as it does. Shuffling first breaks ties at random.
  for (std::size_t i = 0; i < scores.size(); ++i) {
    const std::uint32_t key = ~std::bit_cast<std::uint32_t>(std::abs(scores[i])) >> 15;
    const std::uint32_t slot = random.below(i + 1);
    entries_[i] = entries_[slot];
    entries_[slot] = {key, parameters_[i] ^ (scores[i] < 0)};
  }
  sort_entries();
  for (std::size_t i = 0; i < entries_.size(); ++i) ranked_[i] = entries_[i].lit;

  std::size_t start = entries_.size();
  for (const std::size_t end : tier_ends_) {
    Lit* const tier = ranked_.data() + start;
    for (std::size_t i = 0; i < end - start; ++i) {
      const std::uint64_t bits = random.bits();
      const std::size_t slot = (bits >> 32) * (i + 1) >> 32;
      const Lit lit = tier[i] ^ (bits % 2 != 0);
      tier[i] = tier[slot];
      tier[slot] = lit;
    }
    start = end;
  }
  return ranked_;
}

// A radix sort on the 16 leading bits of the scores; a comparison sort would cost more than the
// search does on easy inputs.
void Ranking::sort_entries() {
  if (entries_.size() < 2) return;
  for (const int shift : {0, 8}) {
    const auto digit = [shift](const Entry& entry) { return entry.key >> shift & 0xff; };
    std::array<std::uint32_t, 256> starts{};
    for (const Entry& entry : entries_) ++starts[digit(entry)];
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
    for (const Entry& entry : entries_) spare_[starts[digit(entry)]++] = entry;
    entries_.swap(spare_);
  }
}

}  // namespace tiltsat
