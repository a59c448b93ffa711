#include "sampling/hull/relaxation.hpp"

#include <algorithm>
#include <array>

namespace tiltsat {
namespace {

class Relaxation {
 public:
  Relaxation(const Problem& problem, const Task& task, const Tolerance& tolerance)
      : problem_{problem},
        task_{task},
        tolerance_{tolerance},
        lowest_(2 * std::size_t{task.translation.theory.var_count}, kNone) {
    for (std::uint32_t target = 0; target < problem.targets.size(); ++target)
      for (const Lit lit : {task.target_lits[target], ~task.target_lits[target]})
        if (lowest_[lit] == kNone || share(target, lit) < share(lowest_[lit], lit))
          lowest_[lit] = target;
  }

  // Literals without a target, and those that add least to the violation, count as true.
  void test(std::span<const Term> terms, Weight bound) {
    std::vector<Term> kept;
    for (const Term& term : terms) {
      if (lowest_[term.lit] != kNone) {
        kept.push_back(term);
      } else if (bound -= term.weight; bound <= 0) {
        return;
      }
    }
    const auto share_of = [&](const Term& term) { return share(lowest_[term.lit], term.lit); };
    std::ranges::stable_sort(kept, {}, share_of);
    Certificate certificate{{}, -bound};
    for (const Term& term : kept) certificate.bound += term.weight;
    long double excess = -certificate.bound;
    for (const auto [lit, weight] : kept) {
      // Each entry says how much weight is lost: w·(1 − x) for the literal x.
      const std::uint32_t target = lowest_[lit];
      const bool same_sign = task_.target_lits[target] == lit;
      certificate.entries.push_back({target, same_sign ? -weight : weight});
      if (same_sign) certificate.bound -= weight;
      excess += static_cast<long double>(weight) * (1 - share(target, lit));
      if (excess <= 0 || !tolerance_.is_refuted_by(certificate, problem_)) continue;
      if (!best_ || certificate.entries.size() < best_->entries.size())
        best_ = std::move(certificate);
      return;
    }
  }

  std::optional<Certificate> take() { return std::move(best_); }

 private:
  static constexpr std::uint32_t kNone = ~0U;

  double share(std::uint32_t target, Lit lit) const {
    const double probability = problem_.targets[target].probability;
    return task_.target_lits[target] == lit ? probability : 1 - probability;
  }

  const Problem& problem_;
  const Task& task_;
  const Tolerance& tolerance_;
  PerLit<std::uint32_t> lowest_;  // The target that gives the literal its smallest share.
  std::optional<Certificate> best_;
};

}  // namespace

std::optional<Certificate> refute_by_relaxation(const Problem& problem, const Task& task,
                                                const Trail& root, const Tolerance& tolerance) {
  Relaxation relaxation{problem, task, tolerance};
  std::vector<Term> terms;
  const auto test_clause = [&](std::span<const Lit> clause) {
    terms.clear();
    for (const Lit lit : clause)
      if (!root.is_false(lit)) terms.push_back({lit});
    relaxation.test(terms, 1);
  };
  for (const Lit lit : task.parameters) {
    // Targets on one variable must agree with each other, and with its value if it has one.
    const std::array either{lit, ~lit};
    test_clause(either);
  }
  const Theory& theory = task.translation.theory;
  for (const auto clause : theory.clauses) test_clause(clause);
  for (const Inequality& inequality : theory.inequalities(root))
    relaxation.test(inequality.terms, inequality.bound);
  return relaxation.take();
}

}  // namespace tiltsat
