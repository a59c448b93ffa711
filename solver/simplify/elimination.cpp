#include "solver/simplify/elimination.hpp"

#include <algorithm>
#include <array>

#include "solver/truth_table.hpp"

namespace tiltsat {
namespace {

constexpr std::size_t kLongestResolvent = 40;
constexpr std::uint64_t kMostPairs = 20'000;

class Eliminator {
 public:
  Eliminator(ClauseIndex& clauses, std::size_t var_count)
      : clauses_{clauses}, marks_(2 * var_count) {}

  bool try_eliminate(Var var, std::uint32_t allowed_growth) {
    pivot_ = Lit{var};
    for (const bool negated : {false, true}) {
      sides_.at(negated).clear();
      for (const Id id : clauses_.containing(pivot_ ^ negated)) sides_.at(negated).push_back({id});
    }
    const bool has_gate = find_and_gate(false) || find_and_gate(true) || find_small_gate();
    if (!resolve_all(has_gate, sides_[0].size() + sides_[1].size() + allowed_growth)) return false;
    for (const auto resolvent : resolvents_) clauses_.add_implied(resolvent);
    for (const auto& side : sides_)
      for (const Member& member : side) clauses_.remove(member.id);
    return true;
  }

 private:
  using Id = ClauseIndex::Id;
  struct Member {
    Id id;
    bool in_gate = false;
  };

  void mark(Id id, std::uint8_t value) {
    for (const Lit lit : clauses_[id]) marks_[lit] = lit.var() == pivot_.var() ? 0 : value;
  }

  // One clause on the given side, and a binary one on the other for each of its literals.
  bool find_and_gate(bool negated) {
    std::vector<Member>& binaries = sides_.at(!negated);
    const auto mark_binaries = [&](std::uint8_t value) {
      for (const Member& member : binaries)
        if (clauses_[member.id].size() == 2) mark(member.id, value);
    };
    mark_binaries(1);
    const auto base = std::ranges::find_if(sides_.at(negated), [&](const Member& member) {
      return std::ranges::all_of(clauses_[member.id], [&](Lit lit) {
        return lit.var() == pivot_.var() || marks_[~lit] != 0;
      });
    });
    mark_binaries(0);
    if (base == sides_.at(negated).end()) return false;
    base->in_gate = true;
    mark(base->id, 1);
    for (Member& member : binaries) {
      const auto lits = clauses_[member.id];
      member.in_gate = lits.size() == 2 && (marks_[~lits[0]] != 0 || marks_[~lits[1]] != 0);
    }
    mark(base->id, 0);
    return true;
  }

  // A few short clauses that leave the pivot no choice, as those of XOR and ITE gates do.
  bool find_small_gate() {
    constexpr std::size_t kMostMembers = 40;
    std::vector<Member*> members;
    for (auto& side : sides_)
      for (Member& member : side)
        if (clauses_[member.id].size() <= 4) members.push_back(&member);
    if (members.size() < 4 || members.size() > kMostMembers) return false;
    std::ranges::sort(members, {}, [](const Member* member) { return member->id; });
    const auto defines = [&] {
      TruthTable leaves_open;
      for (const Member* member : members)
        if (member->in_gate) leaves_open.conjoin(clauses_[member->id], pivot_.var());
      clauses_.charge(4 * members.size());
      return leaves_open.unsatisfiable();
    };
    // The table takes only so many variables, so each run of neighbours gets a try.
    constexpr std::size_t kRun = 8;
    for (std::size_t first = 0; first + 4 <= members.size(); ++first) {
      const auto run = std::span{members}.subspan(first, std::min(kRun, members.size() - first));
      for (Member* member : run) member->in_gate = true;
      const bool found = defines();
      for (Member* member : run) {
        member->in_gate = false;
        member->in_gate = found && !defines();
      }
      if (found) return true;
    }
    return false;
  }

  // With a gate, resolvents of two other clauses follow from the rest. False past `limit`.
  bool resolve_all(bool has_gate, std::size_t limit) {
    resolvents_ = {};
    bool fits = true;
    for (const Member& positive : sides_[0]) {
      mark(positive.id, 1);
      for (const Member& negative : sides_[1]) {
        if (has_gate && !positive.in_gate && !negative.in_gate) continue;
        if (!resolve_with_marked(positive.id, negative.id)) continue;
        fits = resolvents_.size() < limit && resolvent_.size() <= kLongestResolvent;
        if (!fits) break;
        resolvents_.push(resolvent_);
      }
      mark(positive.id, 0);
      if (!fits) return false;
    }
    return true;
  }

  // False for a tautology.
  bool resolve_with_marked(Id marked, Id other) {
    clauses_.charge(4 + clauses_[other].size());
    resolvent_.clear();
    for (const Lit lit : clauses_[other]) {
      if (marks_[~lit] != 0) return false;
      if (marks_[lit] == 0 && lit != ~pivot_) resolvent_.push_back(lit);
    }
    for (const Lit lit : clauses_[marked])
      if (lit != pivot_) resolvent_.push_back(lit);
    return true;
  }

  ClauseIndex& clauses_;
  PerLit<std::uint8_t> marks_;
  Lit pivot_;
  std::array<std::vector<Member>, 2> sides_;  // The clauses with the pivot, and with its negation.
  Ragged<Lit> resolvents_;
  std::vector<Lit> resolvent_;
};

}  // namespace

std::vector<Var> eliminate(ClauseIndex& clauses, const PerVar<bool>& frozen,
                           std::uint64_t work_limit, const Interrupt& interrupt) {
  Eliminator eliminator{clauses, frozen.size()};
  std::vector<Var> eliminated;
  PerVar<bool> settled = frozen;
  const auto pairs = [&](Var var) {
    return std::uint64_t{clauses.count(Lit{var})} * clauses.count(~Lit{var});
  };
  const auto must_stop = [&] {
    return clauses.has_empty_clause() || clauses.work() > work_limit || interrupt.raised();
  };

  clauses.subsume(work_limit / 2);
  for (const std::uint32_t growth : {0, 2, 8}) {
    for (bool retry_all = true; !must_stop(); retry_all = false) {
      std::vector<std::pair<std::uint64_t, Var>> schedule;
      for (std::uint32_t v = 0; v < frozen.size(); ++v)
        if ((clauses.take_touched(Var{v}) || retry_all) && !settled[Var{v}])
          schedule.emplace_back(pairs(Var{v}), Var{v});
      clauses.charge(frozen.size());
      if (schedule.empty()) break;
      std::ranges::sort(schedule);
      for (const auto& [expected, var] : schedule) {
        if (must_stop()) break;
        // One that has grown since is touched, and comes again in its proper place.
        if (pairs(var) > std::min(kMostPairs, 2 * expected + 4) ||
            !eliminator.try_eliminate(var, growth))
          continue;
        settled[var] = true;
        eliminated.push_back(var);
        clauses.subsume(work_limit);
      }
    }
  }
  return eliminated;
}

}  // namespace tiltsat
