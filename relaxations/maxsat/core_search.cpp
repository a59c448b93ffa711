#include "relaxations/maxsat/core_search.hpp"

#include <array>
#include <utility>

namespace tiltsat {

CoreSearch::CoreSearch(RelaxedCnf& relaxed, Incumbent& best)
    : relaxed_{relaxed},
      best_{best},
      solver_{make_solver(relaxed.theory(), {.interrupt = best.options().interrupt})},
      paid_{relaxed.unavoidable()} {
  for (const Wish& wish : relaxed.wishes()) add_wish(wish, {});
  best_.raise_lower_bound(paid_);
  lower_stratum();
  choose_assumptions();
}

std::uint64_t CoreSearch::run(std::uint64_t budget) {
  const std::uint64_t start = solver_->work();
  std::uint64_t bookkeeping = 0;
  const auto spent = [&] { return solver_->work() - start + bookkeeping; };
  while (spent() < budget && !best_.is_final()) {
    const Outcome outcome = solver_->solve({assumptions_, {}, budget - spent()});
    if (outcome == Outcome::satisfiable) {
      relaxed_.offer(solver_->trail());
      bookkeeping += best_.cnf().hard().size() + best_.cnf().soft().size();
      if (owed_.empty()) lower_stratum();
      add_owed_wishes();
      harden();
      choose_assumptions();
    } else if (outcome == Outcome::unsatisfiable) {
      pay_for(shrunk(solver_->core(), budget));
      // In their old order, so that the solver keeps most of its trail.
      std::erase_if(assumptions_, [&](Lit lit) { return weights_[lit.var()] < stratum_; });
    }
    bookkeeping += wishes_.size();
  }
  return spent();
}

void CoreSearch::choose_assumptions() {
  assumptions_.clear();
  for (const Lit lit : wishes_)
    if (weights_[lit.var()] >= stratum_) assumptions_.push_back(lit);
  std::ranges::stable_sort(assumptions_, std::greater{},
                           [&](Lit lit) { return weights_[lit.var()]; });
}

// A wish that is worth the whole gap holds in every better solution.
void CoreSearch::harden() {
  for (const Lit lit : wishes_) {
    Penalty& weight = weights_[lit.var()];
    if (weight == 0 || weight < best_.cost() - std::min(paid_, best_.cost())) continue;
    solver_->add_clause(std::array{lit});
    weight = 0;
  }
}

void CoreSearch::lower_stratum() {
  Penalty heaviest_left = 0;
  for (const Lit lit : wishes_)
    if (weights_[lit.var()] < stratum_)
      heaviest_left = std::max(heaviest_left, weights_[lit.var()]);
  stratum_ = heaviest_left / 2 + 1;
}

// Tries the core without each member in turn, and gives up on those that are hard to decide.
std::vector<Lit> CoreSearch::shrunk(std::vector<Lit> core, std::uint64_t work_limit) {
  constexpr std::uint64_t kWorkPerTry = 200'000;
  const std::uint64_t start = solver_->work();
  std::ranges::stable_sort(core, std::greater{}, [&](Lit lit) { return weights_[lit.var()]; });
  for (std::size_t untried = core.size(); untried > 0 && core.size() > 1 &&
                                          solver_->work() - start < work_limit &&
                                          !best_.is_final();) {
    std::vector<Lit> without = core;
    without.erase(without.begin() + static_cast<std::ptrdiff_t>(--untried));
    if (solver_->solve({without, {}, kWorkPerTry}) != Outcome::unsatisfiable) continue;
    std::vector<Lit> needed = solver_->core();
    std::ranges::sort(needed);
    const auto is_spare = [&](Lit lit) { return !std::ranges::binary_search(needed, lit); };
    untried -= static_cast<std::size_t>(
        std::ranges::count_if(std::span{without}.first(untried), is_spare));
    std::erase_if(core, is_spare);
  }
  return core;
}

void CoreSearch::pay_for(std::span<const Lit> core) {
  if (core.empty()) return best_.rule_out_better();
  Penalty price = Incumbent::kNoCost;
  for (const Lit lit : core) price = std::min(price, weights_[lit.var()]);
  paid_ += std::min(price, Incumbent::kNoCost - paid_);
  best_.raise_lower_bound(paid_);

  std::vector<Lit> failures;
  for (const Lit lit : core) {
    weights_[lit.var()] -= price;
    failures.push_back(~lit);
    const auto [totalizer, count] = goals_[lit.var()];
    if (count > 0 && count < totalizers_[totalizer].size())
      owed_.push_back({{totalizer, count + 1}, price});
  }
  if (core.size() == 1) return solver_->add_clause(failures);
  owed_.push_back({{totalizers_.size(), 2}, price});
  totalizers_.emplace_back(failures);
}

void CoreSearch::add_owed_wishes() {
  for (const auto& [goal, weight] : std::exchange(owed_, {}))
    add_wish({~totalizers_[goal.totalizer].at_least(goal.count, *solver_), weight}, goal);
}

void CoreSearch::add_wish(Wish wish, Goal goal) {
  weights_.resize(solver_->trail().var_count());
  goals_.resize(weights_.size());
  const Var var = wish.lit.var();
  if (goals_[var].count == 0) wishes_.push_back(wish.lit);
  weights_[var] += wish.weight;
  goals_[var] = goal;
}

}  // namespace tiltsat
