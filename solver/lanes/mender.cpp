#include "solver/lanes/mender.hpp"

#include <algorithm>
#include <vector>

#include "solver/lanes/values.hpp"
#include "solver/model_rows.hpp"

namespace tiltsat {

// Goes in rounds over the variables of the clauses that are false in some lane.
template <class P>
class Mender::Walk {
 public:
  Walk(const Mender& mender, Mask* values, const Mask& lanes, Dice& dice)
      : mender_{mender},
        values_{values},
        dice_{dice},
        lanes_{lanes},
        is_due_((mender.is_steered_.size() + 63) / 64) {
    for (std::uint32_t v = 0; v < mender.is_steered_.size(); ++v) due_.push_back(Var{v});
  }

  Result run() && {
    constexpr std::uint32_t kRoundsWithoutSteered = 32;
    for (std::uint32_t round = 0; !due_.empty() && result_.work < mender_.work_limit_; ++round) {
      if (mender_.interrupt_.raised()) return result_;
      for (std::size_t i = 0; i < due_.size(); ++i) {
        fetch_ahead_of(i);
        visit(due_[i], round >= kRoundsWithoutSteered);
      }
      due_.clear();
      for_each_set_bit(is_due_, [&](std::uint32_t v) { due_.push_back(Var{v}); });
      std::ranges::fill(is_due_, 0);
      result_.work += is_due_.size() / 4;
    }
    for (const Var var : due_)
      for (const Lit lit : {Lit{var}, ~Lit{var}})
        lanes_ &= lanes_of<P>(lit, values_) | ~need_for(lit).once;
    lanes_.store(result_.models);
    return result_;
  }

 private:
  // The lanes in which at least one clause, or two, has no other literal that is true.
  struct Need {
    P once = P::none();
    P twice = P::none();
  };

  template <class Action>
  void for_each_rest(Lit lit, Action action) const {
    const std::span<const Lit> row = mender_.rests_[index(lit)];
    for (std::size_t at = 0; at < row.size(); at += 1 + row[at].code())
      action(row.subspan(at + 1, row[at].code()));
  }

  P all_false(std::span<const Lit> lits) const {
    P any = P::none();
    for (const Lit lit : lits) any |= lanes_of<P>(lit, values_);
    return ~any;
  }

  Need need_for(Lit lit) {
    Need need;
    for_each_rest(lit, [&](std::span<const Lit> rest) {
      const P needed = all_false(rest);
      need.twice |= need.once & needed;
      need.once |= needed;
    });
    result_.work += 2 + mender_.rests_[index(lit)].size();
    return need;
  }

  // The values of a large formula fit no cache. A length reads as some variable, which is harmless.
  void fetch_ahead_of(std::size_t i) const {
    constexpr std::size_t kAhead = 4;
    if (i + 2 * kAhead >= due_.size()) return;
    __builtin_prefetch(mender_.rests_[index(Lit{due_[i + 2 * kAhead]})].data());
    const Lit next{due_[i + kAhead]};
    for (const Lit lit : {next, ~next})
      for (const Lit other : mender_.rests_[index(lit)])
        __builtin_prefetch(values_ + index(other.var()));
  }

  P eighths(std::uint32_t count) { return dice_.biased<P>(count, 3); }

  // Flips always downhill, mostly on the level, and now and then uphill if that mends a clause.
  void visit(Var var, bool steered_may_flip) {
    const Lit lit{var};
    const P holds = lanes_of<P>(lit, values_);
    const Need for_true = need_for(lit);
    const Need for_false = need_for(~lit);
    const P mends = lanes_ & ((holds & for_false.once) | (~holds & for_true.once));
    if (!mends.any()) return;
    const P breaks_one = (holds & for_true.once) | (~holds & for_false.once);
    const P breaks_two = (holds & for_true.twice) | (~holds & for_false.twice);
    const P offered = ~breaks_one | (mends & (~breaks_two | eighths(1)));
    P flips = (mends & ~breaks_one) | (offered & eighths(7));  // All would run in circles.
    if (mender_.is_steered_[var]) {
      flips &= steered_may_flip ? mends & eighths(1) : P::none();
      result_.flipped_steered |= flips.any();
    }
    (holds ^ flips).store(values_[index(var)]);
    result_.work += 20;
    if (!(mends & (~flips | breaks_one)).any()) return;
    mark_false_clauses(lit);
    mark_false_clauses(~lit);
  }

  void mark_false_clauses(Lit lit) {
    const P fails = lanes_ & lanes_of<P>(~lit, values_);
    const auto mark = [&](Var var) { is_due_[index(var) / 64] |= 1ULL << index(var) % 64; };
    for_each_rest(lit, [&](std::span<const Lit> rest) {
      if (!(fails & all_false(rest)).any()) return;
      mark(lit.var());
      for (const Lit other : rest) mark(other.var());
    });
    result_.work += mender_.rests_[index(lit)].size();
  }

  const Mender& mender_;
  Mask* values_;
  Dice& dice_;
  P lanes_;
  std::vector<Var> due_;
  std::vector<std::uint64_t> is_due_;  // In the next round, as a bit per variable.
  Result result_;
};

std::uint64_t Mender::size_for(const Ragged<Lit>& clauses) {
  std::uint64_t size = 0;
  for (const auto clause : clauses) size += clause.size() * clause.size();
  return size;
}

Mender::Mender(const Ragged<Lit>& clauses, std::uint32_t var_count, std::span<const Lit> steered,
               std::uint64_t work_limit, const Interrupt& interrupt)
    : is_steered_(var_count), work_limit_{work_limit}, interrupt_{interrupt} {
  for (const Lit lit : steered) is_steered_[lit.var()] = true;
  Ragged<Lit>::Entries entries;
  entries.reserve(size_for(clauses));
  for (const auto clause : clauses) {
    const Lit length = Lit::from_code(static_cast<std::uint32_t>(clause.size() - 1));
    for (const Lit lit : clause) {
      entries.emplace_back(index(lit), length);
      for (const Lit other : clause)
        if (other != lit) entries.emplace_back(index(lit), other);
    }
  }
  rests_ = Ragged<Lit>::grouped(2 * std::size_t{var_count}, entries);
}

Mender::Result Mender::mend(Mask* values, const Mask& lanes, Dice& dice,
                            VectorWidth vectors) const {
  Result result;
  dispatch(vectors, [&]<class P>() { result = Walk<P>{*this, values, lanes, dice}.run(); });
  return result;
}

}  // namespace tiltsat
