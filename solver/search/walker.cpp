#include "solver/search/walker.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "solver/ragged.hpp"

namespace tiltsat {
namespace {

class Walker {
 public:
  Walker(Deduction& deduction, PerVar<Lit>& phases)
      : clauses_{deduction.clauses().input_clauses(deduction.trail())},
        best_{phases},
        current_{phases} {
    Ragged<std::uint32_t>::Entries entries;
    states_.resize(clauses_.size());
    for (std::uint32_t c = 0; c < clauses_.size(); ++c) {
      for (const Lit lit : clauses_[c]) {
        entries.emplace_back(index(lit), c);
        if (current_[lit.var()] == lit) ++states_[c].true_count;
      }
      if (states_[c].true_count == 0) mark_false(c);
    }
    occurrences_ = Ragged<std::uint32_t>::grouped(2 * phases.size(), entries);
    work_ = 3 * entries.size();
    // The base that Balint and Schöning found for 3-SAT; longer clauses want a greedier walk.
    const double length = static_cast<double>(entries.size()) / std::max(clauses_.size(), 1U);
    const double base = std::clamp(2.5 + 0.6 * (length - 3), 2.0, 6.0);
    for (std::size_t breaks = 0; breaks < odds_.size(); ++breaks)
      odds_[breaks] = breaks == 0 ? 1 : odds_[breaks - 1] / base;
  }

  void run(Random& random, std::uint64_t work_limit) {
    std::size_t fewest = false_.size();
    std::vector<Lit> since_best;
    while (!false_.empty() && work_ < work_limit) {
      const Lit lit = pick(clauses_[false_[random.below(false_.size())]], random);
      make_true(lit);
      if (since_best.size() < current_.size()) since_best.push_back(lit);
      if (false_.size() >= fewest) continue;
      fewest = false_.size();
      if (since_best.size() == current_.size()) {
        best_ = current_;
      } else {
        for (const Lit flipped : since_best) best_[flipped.var()] = flipped;
      }
      since_best.clear();
    }
  }

 private:
  struct State {
    std::uint32_t true_count = 0;
    std::uint32_t slot = 0;  // In `false_`.
  };

  void mark_false(std::uint32_t clause) {
    states_[clause].slot = static_cast<std::uint32_t>(false_.size());
    false_.push_back(clause);
  }

  // Literals that would break few other clauses are likelier.
  Lit pick(std::span<const Lit> clause, Random& random) {
    cumulative_.clear();
    double total = 0;
    for (const Lit lit : clause) {
      std::size_t breaks = 0;
      for (const std::uint32_t c : occurrences_[index(~lit)])
        breaks += states_[c].true_count == 1 ? 1 : 0;
      work_ += 2 + occurrences_[index(~lit)].size() / 2;
      cumulative_.push_back(total += odds_[std::min(breaks, odds_.size() - 1)]);
    }
    return clause[std::ranges::lower_bound(cumulative_, total * random.uniform()) -
                  cumulative_.begin()];
  }

  void make_true(Lit lit) {
    current_[lit.var()] = lit;
    for (const std::uint32_t c : occurrences_[index(lit)]) {
      if (states_[c].true_count++ > 0) continue;
      states_[false_.back()].slot = states_[c].slot;
      false_[states_[c].slot] = false_.back();
      false_.pop_back();
    }
    for (const std::uint32_t c : occurrences_[index(~lit)])
      if (--states_[c].true_count == 0) mark_false(c);
    work_ += 8 + occurrences_[index(lit)].size() + occurrences_[index(~lit)].size();
  }

  Ragged<Lit> clauses_;
  Ragged<std::uint32_t> occurrences_;
  PerVar<Lit>& best_;
  PerVar<Lit> current_;
  std::vector<State> states_;
  std::vector<std::uint32_t> false_;
  std::array<double, 32> odds_{};
  std::vector<double> cumulative_;
  std::uint64_t work_ = 0;
};

}  // namespace

void walk(Deduction& deduction, PerVar<Lit>& phases, Random& random, std::uint64_t work_limit) {
  assert(deduction.trail().level() == 0);
  Walker{deduction, phases}.run(random, work_limit);
}

}  // namespace tiltsat
