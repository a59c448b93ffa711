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

Lanes::Lanes(const LanePlan& plan, std::uint64_t seed, VectorWidth vectors)
    : Batch{plan.var_count, vectors},
      plan_{plan},
      dice_{seed},
      fixpoint_{plan},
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
          if (!step.is_input()) return derived<P>(step);
          if (step.source == Source::coin) return dice_.fair<P>();
          const P open = alive & may_fail & may_hold;
          if (step.source == Source::biased_coin)
            return open.any() ? dice_.biased<P>(step.operand, LanePlan::kBiasDigits) : open;

          constrained_ |= (open ^ alive).any();
          const double quota = shares[step.operand] * alive.count() + dice_.scalar().uniform();
          return dice_.subset(open, static_cast<std::int64_t>(quota) - (alive & ~may_fail).count());
        });
  });
  if (!plan_.mender) return;
  const Mender::Result mended = plan_.mender->mend(values_.data(), alive_, dice_, vectors_);
  alive_ = mended.models;
  constrained_ |= mended.flipped_steered;
  mending_work_ = mended.work;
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

void Lanes::grant(std::uint32_t width, std::span<const Mask> wishes) {
  using P = Pack<16>;
  alive_ = Mask::first(width);
  Pass<P>{*this}.run([&](const LanePlan::Step& step, const P& /*alive*/, const P& /*may_fail*/,
                         const P& /*may_hold*/) {
    if (!step.is_input()) return derived<P>(step);
    return step.source == LanePlan::Source::quota ? P{wishes[step.operand]} : dice_.fair<P>();
  });
}

void Lanes::draw(std::uint32_t width, std::span<const double> chances, std::span<double> phases) {
  alive_ = Mask::first(width);
  dispatch(vectors_, [&]<class P>() {
    Pass<P>{*this}.run([&](const LanePlan::Step& step, const P& alive, const P& may_fail,
                           const P& may_hold) -> P {
      if (!step.is_input()) return derived<P>(step);
      const auto i = static_cast<std::size_t>(&step - plan_.steps.data());
      const P open = alive & may_fail & may_hold;
      return step.source == LanePlan::Source::quota ? dice_.stratified(open, chances[i], phases[i])
                                                    : dice_.each(open, chances[i]);
    });
  });
}

Mask Lanes::propose(std::span<const double> chances, std::span<Mask> open_lanes) {
  Mask survivors = alive_ = Mask::first(kLaneCount);
  dispatch(vectors_, [&]<class P>() {
    Pass<P>{*this}.run(
        [&](const LanePlan::Step& step, const P& alive, const P& may_fail, const P& may_hold) -> P {
          const auto i = static_cast<std::size_t>(&step - plan_.steps.data());
          if (i + 1 == open_lanes.size()) alive.store(survivors);
          if (!step.is_input()) return derived<P>(step);
          const P open = alive & may_fail & may_hold;
          if (i < open_lanes.size()) open.store(open_lanes[i]);
          return dice_.each(open, chances[i]);
        });
  });
  return survivors;
}

}  // namespace tiltsat
