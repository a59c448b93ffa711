#include "solver/lanes/lanes.hpp"

#include <cmath>

#include "solver/lanes/counters.hpp"
#include "solver/lanes/values.hpp"

namespace tiltsat {

template <class P>
class Lanes::Pass {
 public:
  explicit Pass(Lanes& lanes)
      : lanes_{lanes},
        values_{lanes.values_.data()},
        code_{lanes.plan_.code.data()},
        charges_{lanes.plan_.charges.data()},
        alive_{lanes.alive_} {}

  // `propose(step, alive, may_fail, may_hold)` gives the lanes in which an open literal becomes
  // true.
  template <class Propose>
  void run(Propose propose) {
    const LanePlan& plan = lanes_.plan_;
    for (const LanePlan::Counter& counter : plan.counters) fill(digits(counter), counter.initial);
    std::uint32_t position = 0;
    for (const auto [end, component] : plan.stages) {
      for (; position < end; ++position) take(plan.steps[position], propose);
      if (component != LanePlan::kNone) lanes_.fixpoint_.template derive<P>(component, values_);
    }
    (alive_ & lanes_.fixpoint_.template stable<P>(values_)).store(lanes_.alive_);
  }

 private:
  std::span<Mask> digits(const LanePlan::Counter& counter) {
    return {lanes_.digits_.data() + counter.first_digit, counter.digits};
  }

  P next_literal() { return lanes_of<P>(Lit::from_code(*code_++), values_); }

  // The lanes in which every clause of the bucket holds without the bucket's literal.
  P satisfied(LanePlan::Bucket bucket) {
    P all = P::all();
    for (std::uint32_t i = 0; i < bucket.binaries; ++i) all &= next_literal();
    for (std::uint32_t i = 0; i < bucket.others; ++i) {
      P any = P::none();
      for (std::uint32_t length = *code_++; length > 0; --length) any |= next_literal();
      all &= any;
    }
    return all;
  }

  template <class Propose>
  void take(const LanePlan::Step& step, Propose& propose) {
    P may_fail = satisfied(step.forcing_true);
    P may_hold = satisfied(step.forcing_false);
    const std::span charges{charges_, step.charges};
    charges_ += step.charges;
    for (const auto& [counter, weight, negated] : charges) {
      const P needed = less_than<P>(digits(counter), weight);
      may_fail &= ~needed | kNoneOrAll[negated ? 1 : 0];
      may_hold &= ~needed | kNoneOrAll[negated ? 0 : 1];
    }
    alive_ &= may_fail | may_hold;

    const P holds = ~may_fail | (may_hold & propose(step, alive_, may_fail, may_hold));
    (holds ^ kNoneOrAll[step.lit.negated() ? 1 : 0]).store(values_[index(step.lit.var())]);
    for (const auto& [counter, weight, negated] : charges)
      subtract(digits(counter), weight, holds ^ kNoneOrAll[negated ? 0 : 1]);
  }

  Lanes& lanes_;
  Mask* values_;
  const std::uint32_t* code_;
  const LanePlan::Charge* charges_;
  P alive_;
};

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

Lanes::Lanes(const LanePlan& plan, std::uint64_t seed, VectorWidth vectors)
    : plan_{plan},
      vectors_{vectors},
      dice_{seed},
      fixpoint_{plan},
      values_(plan.var_count),
      digits_(plan.digit_count) {
  for (const Lit lit : plan.fixed) values_[lit.var()] = kNoneOrAll[lit.negated() ? 0 : 1];
}

void Lanes::sweep(std::uint32_t width, std::span<const double> shares) {
  alive_ = Mask::first(width);
  constrained_ = false;
  dispatch(vectors_, [&]<class P>() {
    Pass<P>{*this}.run(
        [&](const LanePlan::Step& step, const P& alive, const P& may_fail, const P& may_hold) -> P {
          using Source = LanePlan::Source;
          if (step.source == Source::nothing) return P::none();
          if (step.source == Source::coin) return dice_.fair<P>();
          if (step.source == Source::node) return fixpoint_.derived(step.operand);
          const P open = alive & may_fail & may_hold;
          if (step.source == Source::biased_coin)
            return open.any() ? dice_.biased<P>(step.operand, LanePlan::kBiasDigits) : open;

          constrained_ |= (open ^ alive).any();
          const double quota = shares[step.operand] * alive.count() + dice_.scalar().uniform();
          return dice_.subset(open, static_cast<std::int64_t>(quota) - (alive & ~may_fail).count());
        });
  });
}

void Lanes::retrace(const PerVar<Mask>& models, std::uint32_t count, std::span<Openings> openings) {
  using P = Pack<16>;
  alive_ = Mask::first(count);
  auto next = openings.begin();
  Pass<P>{*this}.run(
      [&](const LanePlan::Step& step, const P& alive, const P& may_fail, const P& may_hold) {
        const P open = alive & may_fail & may_hold;
        const P holds = lanes_of<P>(step.lit, models.data());
        next->open += open.count();
        next->taken += (open & holds).count();
        ++next;
        return holds;
      });
}

void Lanes::keep(std::uint32_t count) {
  if (alive_.count() <= count) return;
  const Mask before = std::exchange(alive_, Mask{});
  for_each_set_bit(before.words, [&](std::size_t lane) {
    if (count == 0) return;
    alive_.words[lane / 64] |= std::uint64_t{1} << lane % 64;
    --count;
  });
}

void Lanes::count(std::span<const Lit> lits, std::span<std::uint64_t> counts) const {
  dispatch(vectors_, [&]<class P>() {
    for (std::size_t i = 0; i < lits.size(); ++i)
      counts[i] += (lanes_of<P>(lits[i], values_.data()) & alive_).count();
  });
}

void Lanes::extract(std::span<const Lit> columns, ModelRows& rows) const {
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
