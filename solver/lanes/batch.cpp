#include "solver/lanes/batch.hpp"

#include <algorithm>
#include <utility>

#include "solver/lanes/values.hpp"

namespace tiltsat {
namespace {

// Swaps the off-diagonal blocks of size `Span` in each 64 × 64 bit matrix.
template <class P, int Span>
void swap_blocks(std::array<Mask, 64>& block) {
  const P low = P::repeat(~std::uint64_t{0} / ((std::uint64_t{1} << Span) + 1));
  for (std::size_t base = 0; base < 64; base += 2 * std::size_t{Span}) {
    for (std::size_t row = base; row < base + Span; ++row) {
      const P upper = block[row];
      const P lower = block[row + Span];
      const P moved = ((upper >> Span) ^ lower) & low;
      (upper ^ (moved << Span)).store(block[row]);
      (lower ^ moved).store(block[row + Span]);
    }
  }
  if constexpr (Span > 1) swap_blocks<P, Span / 2>(block);
}

}  // namespace

void Batch::keep(std::uint32_t count) {
  if (alive_.count() <= count) return;
  const Mask before = std::exchange(alive_, Mask{});
  for_each_set_bit(before.words, [&](std::size_t lane) {
    if (count == 0) return;
    alive_.words[lane / 64] |= std::uint64_t{1} << lane % 64;
    --count;
  });
}

void Batch::count(std::span<const Lit> lits, std::span<std::uint64_t> counts) const {
  dispatch(vectors_, [&]<class P>() {
    for (std::size_t i = 0; i < lits.size(); ++i)
      counts[i] += (lanes_of<P>(lits[i], values_.data()) & alive_).count();
  });
}

void Batch::extract(std::span<const Lit> columns, ModelRows& rows) const {
  const std::uint32_t live = alive_.count();
  if (live == 0) return;
  std::uint64_t* const out = rows.append(live);
  const std::size_t stride = rows.stride();
  // Several words per row at a time, so that each store fills a cache line.
  constexpr std::size_t kWordsAtOnce = 8;
  std::array<std::array<Mask, 64>, kWordsAtOnce> blocks;
  dispatch(vectors_, [&]<class P>() {
    for (std::size_t first = 0; first < stride; first += kWordsAtOnce) {
      const std::size_t words = std::min(kWordsAtOnce, stride - first);
      for (std::size_t word = 0; word < words; ++word) {
        const auto lits = columns.subspan(64 * (first + word));
        for (std::size_t bit = 0; bit < 64; ++bit)
          lanes_of<P>(bit < lits.size() ? lits[bit] : kFalse, values_.data())
              .store(blocks[word][bit]);
        swap_blocks<P, 32>(blocks[word]);
      }
      std::uint64_t* row = out + first;
      for_each_set_bit(alive_.words, [&](std::size_t lane) {
        for (std::size_t word = 0; word < words; ++word)
          row[word] = blocks[word][lane % 64].words[lane / 64];
        row += stride;
      });
    }
  });
}

}  // namespace tiltsat
