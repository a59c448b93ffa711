#include "inference/count/preparation.hpp"

#include <algorithm>
#include <numeric>

#include "solver/simplify/clause_index.hpp"

namespace tiltsat {
namespace {

// Falsifies the literals of each clause in turn. One that is false already can go, and so can all
// after a conflict or one that is true. Sorted clauses share their first steps.
Ragged<Lit> shorten(const Ragged<Lit>& clauses, Solver& solver, std::uint64_t work_limit) {
  PerLit<std::uint32_t> uses(2 * std::size_t{solver.trail().var_count()});
  for (const Lit lit : clauses.items()) ++uses[lit];
  const auto comes_first = [&](Lit a, Lit b) {
    return std::pair{uses[a], a} > std::pair{uses[b], b};
  };
  Ragged<Lit> result;
  std::vector<std::vector<Lit>> sorted;
  for (const auto clause : clauses) {
    if (clause.size() < 3) result.push(clause);
    if (clause.size() >= 3)
      std::ranges::sort(sorted.emplace_back(clause.begin(), clause.end()), comes_first);
  }
  std::ranges::sort(sorted);

  const Trail& trail = solver.trail();
  std::vector<Lit> falsified;  // One per level.
  for (const std::vector<Lit>& clause : sorted) {
    if (solver.work() > work_limit || solver.settings().interrupt->raised()) {
      result.push(clause);
      continue;
    }
    std::size_t kept = 0;
    std::optional<Lit> last;
    for (const Lit lit : clause) {
      if (trail.is_false(lit) && trail.level(lit) <= kept) continue;
      if (kept == falsified.size() || falsified[kept] != lit) {
        for (; falsified.size() > kept; falsified.pop_back()) solver.pop();
        if (!solver.push(~lit)) {
          last = lit;
          break;
        }
        falsified.push_back(lit);
      }
      ++kept;
    }
    std::vector<Lit> shorter{falsified.begin(),
                             falsified.begin() + static_cast<std::ptrdiff_t>(kept)};
    if (last) shorter.push_back(*last);
    result.push(shorter);
  }
  while (trail.level() > 0) solver.pop();
  return result;
}

}  // namespace

Theory prepare_for_counting(const Theory& theory, std::span<const Lit> given,
                            std::uint64_t work_limit, const Interrupt& interrupt,
                            std::uint64_t& work) {
  constexpr int kMostRounds = 8;
  constexpr std::uint64_t kMostPerStep = 200'000'000;
  Theory result = theory;
  for (const Lit lit : given) result.clauses.push({lit});
  for (int round = 0; round < kMostRounds; ++round) {
    const std::uint64_t size = result.clauses.items().size() + result.var_count;
    const std::uint64_t allowance =
        std::min({200 * size, kMostPerStep, (work_limit - std::min(work_limit, work)) / 4});
    if (allowance < 10 * size || interrupt.raised()) break;
    const auto solver = make_solver(result, {.interrupt = &interrupt});
    solver->probe_all(allowance);
    if (!solver->settle()) return {result.var_count, Ragged<Lit>::grouped(1, {}), {}, {}};
    if (interrupt.raised()) break;

    ClauseIndex index{result.var_count,
                      shorten(result.open_clauses(solver->trail()), *solver, 2 * allowance),
                      nullptr};
    index.subsume(allowance);
    Ragged<Lit> clauses = index.remaining();
    for (const Lit lit : solver->trail().since(0)) clauses.push({lit});
    result.clauses = std::move(clauses);
    work += solver->work() + index.work() + 20 * size;
    if (10 * (result.clauses.items().size() + result.var_count) > 9 * size) break;
  }
  return result;
}

}  // namespace tiltsat
