#include "relaxations/maxsat/neighbourhood_search.hpp"

#include <array>
#include <utility>

namespace tiltsat {

NeighbourhoodSearch::NeighbourhoodSearch(RelaxedCnf& relaxed, Incumbent& best)
    : relaxed_{relaxed},
      best_{best},
      solver_{make_solver(relaxed.theory(), {.interrupt = best.options().interrupt})},
      tie_{solver_->add_var()},
      random_{best.options().seed} {
  Ragged<std::uint32_t>::Entries entries;
  for (std::uint32_t c = 0; c < relaxed.theory().clauses.size(); ++c)
    for (const Lit lit : relaxed.theory().clauses[c]) entries.emplace_back(index(lit.var()), c);
  occurrences_ = Ragged<std::uint32_t>::grouped(relaxed.theory().var_count, entries);
}

std::uint64_t NeighbourhoodSearch::descend(std::uint64_t budget) {
  const std::uint64_t start = work();
  while (work() - start < budget && !best_.is_final()) {
    catch_up();
    if (best_.exists() && !bound_) return budget;
    pinned_.assign(1, ~tie_);
    for (const Wish& wish : failed_) signs_[wish.lit.var()] = wish.lit;
    if (ask(budget) == Outcome::unsatisfiable) best_.rule_out_better();
    for (const Wish& wish : failed_) signs_[wish.lit.var()] = ~wish.lit;
  }
  return work() - start;
}

std::uint64_t NeighbourhoodSearch::free_variables(std::uint64_t budget) {
  return explore(budget, 1'000'000, free_variable_share_, [&](Wish failed) {
    pinned_.push_back(failed.lit);
    const std::uint32_t count = relaxed_.theory().var_count;
    const std::vector<bool> is_free =
        surroundings(failed.lit.var(), static_cast<std::size_t>(free_variable_share_ * count));
    for (std::uint32_t v = 1; v < count; ++v)
      if (!is_free[v] && !is_settled(Var{v})) pinned_.push_back(signs_[Var{v}]);
    bookkeeping_ += count;
  });
}

std::uint64_t NeighbourhoodSearch::free_wishes(std::uint64_t budget) {
  return explore(budget, 300'000, free_wish_share_, [&](Wish failed) {
    pinned_.insert(pinned_.end(), {~tie_, failed.lit});
    for (const auto& [lit, weight] : relaxed_.wishes()) {
      if (signs_[lit.var()] != lit || weight < failed.weight) continue;
      if (weight > failed.weight || random_.uniform() > free_wish_share_) pinned_.push_back(lit);
    }
    bookkeeping_ += relaxed_.wishes().size();
  });
}

// A neighbourhood that is refuted was too small, and one that is left undecided too large.
template <class Pin>
std::uint64_t NeighbourhoodSearch::explore(std::uint64_t budget, std::uint64_t work_per_try,
                                           double& free_share, Pin pin) {
  if (!best_.exists()) return descend(budget);
  const std::uint64_t start = work();
  work_per_try = std::max<std::uint64_t>(work_per_try, 5ULL * relaxed_.theory().var_count);
  while (work() - start < budget && !best_.is_final()) {
    catch_up();
    pinned_.clear();
    pin(failed_[random_.below(failed_.size())]);
    const Outcome outcome = ask(work_per_try);
    if (outcome == Outcome::unsatisfiable) free_share = std::min(0.99, free_share * 1.03);
    if (outcome == Outcome::unknown) free_share = std::max(0.1, free_share / 1.05);
  }
  return work() - start;
}

Outcome NeighbourhoodSearch::ask(std::uint64_t work_limit) {
  const Outcome outcome =
      solver_->solve({.assumptions = pinned_, .work_limit = work_limit, .signs = signs_});
  bookkeeping_ += 10;
  if (outcome != Outcome::satisfiable) return outcome;
  if (move_to([&](Lit lit) { return solver_->trail().is_true(lit); }) < cost_)
    relaxed_.offer(solver_->trail());
  return outcome;
}

void NeighbourhoodSearch::catch_up() {
  if (best_.cost() == cost_) return;
  demand_less();
  Assignment values = relaxed_.best_values();
  values.resize(solver_->trail().var_count());
  move_to([&](Lit lit) { return holds(lit, values); });
  bookkeeping_ += 2ULL * relaxed_.theory().clauses.size();
}

// Returns the cost there.
template <class IsTrue>
Penalty NeighbourhoodSearch::move_to(IsTrue is_true) {
  signs_.clear();
  for (std::uint32_t v = 0; v < solver_->trail().var_count(); ++v)
    signs_.emplace_back(Var{v}, !is_true(Lit{Var{v}}));
  signs_[tie_.var()] = tie_;
  failed_.clear();
  Penalty cost = relaxed_.unavoidable();
  for (const Wish& wish : relaxed_.wishes()) {
    if (is_true(wish.lit)) continue;
    failed_.push_back(wish);
    cost += wish.weight;
  }
  return cost;
}

void NeighbourhoodSearch::demand_less() {
  const Penalty before = std::exchange(cost_, best_.cost());
  if (bound_) return bound_->raise(static_cast<Weight>(before - cost_));
  // The solver's sums are signed. With heavier wishes, the cores must do the proving.
  if (best_.cnf().total() >= Penalty{1} << 61U) return;
  Inequality granted{{{tie_, 1}}, 1 - static_cast<Weight>(cost_ - relaxed_.unavoidable())};
  for (const auto& [lit, weight] : relaxed_.wishes()) {
    granted.terms.push_back({lit, static_cast<Weight>(weight)});
    granted.bound += static_cast<Weight>(weight);
  }
  bound_.emplace(*solver_, std::move(granted));
  // The bound never loosens, and at the root it settles the heavy wishes for good.
  solver_->add_clause(std::array{bound_->guard()});
}

bool NeighbourhoodSearch::is_settled(Var var) const {
  return !solver_->trail().is_open(Lit{var}) && solver_->trail().level(Lit{var}) == 0;
}

// Grows a region through the clauses, from a random place on its rim each time.
std::vector<bool> NeighbourhoodSearch::surroundings(Var start, std::size_t size) {
  std::vector<bool> is_inside(relaxed_.theory().var_count);
  std::vector<bool> is_crossed(relaxed_.theory().clauses.size());
  std::vector<Var> region;
  const auto add = [&](Var var) {
    if (!is_inside[index(var)]) region.push_back(var);
    is_inside[index(var)] = true;
    ++bookkeeping_;
  };
  add(start);
  for (std::size_t next = 0; region.size() < size; ++next) {
    while (next == region.size())
      add(Var{static_cast<std::uint32_t>(random_.below(is_inside.size()))});
    std::swap(region[next], region[next + random_.below(region.size() - next)]);
    if (is_settled(region[next])) continue;
    for (const std::uint32_t c : occurrences_[index(region[next])]) {
      if (is_crossed[c]) continue;
      is_crossed[c] = true;
      for (const Lit lit : relaxed_.theory().clauses[c]) add(lit.var());
    }
  }
  return is_inside;
}

}  // namespace tiltsat
