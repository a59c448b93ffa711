#include "relaxations/satnet/rules.hpp"

#include <array>
#include <cmath>
#include <numeric>
#include <set>

#include "solver/optimizer.hpp"

namespace tiltsat {
namespace {

// The linear combinations of some rules.
class Span {
 public:
  explicit Span(std::size_t size) : size_{size} {}

  std::size_t dimension() const { return basis_.size(); }

  // Returns the rules that shorter ones do not add up to.
  std::vector<Quota> add_shortest(std::vector<Quota> rules) {
    std::ranges::stable_sort(rules, {}, [](const Quota& rule) { return rule.lits.size(); });
    std::vector<Quota> kept;
    std::size_t of_shorter = 0;
    for (const Quota& rule : rules) {
      if (!kept.empty() && kept.back().lits.size() < rule.lits.size()) of_shorter = dimension();
      std::vector<double> rest(size_);
      for (const Lit lit : rule.lits) rest[index(lit.var())] = lit.negated() ? -1 : 1;
      if (reduce(rest, 0, of_shorter) < kRounding) continue;
      kept.push_back(rule);
      const double length = reduce(rest, of_shorter, dimension());
      if (length < kRounding) continue;
      for (double& entry : rest) entry /= length;
      basis_.push_back(std::move(rest));
    }
    return kept;
  }

 private:
  static constexpr double kRounding = 1e-6;

  // Removes what lies along some basis vectors, and returns the length of the rest.
  double reduce(std::vector<double>& rest, std::size_t first, std::size_t end) const {
    const auto along = [&](const std::vector<double>& other) {
      return std::transform_reduce(rest.begin(), rest.end(), other.begin(), 0.0);
    };
    for (std::size_t b = first; b < end; ++b) {
      const double amount = along(basis_[b]);
      for (std::size_t i = 0; i < size_; ++i) rest[i] -= amount * basis_[b][i];
    }
    return std::sqrt(along(rest));
  }

  std::size_t size_;
  std::vector<std::vector<double>> basis_;  // Orthonormal.
};

// Grows sums of literals until they lie in the space of equations, each time by the literal that
// leaves the least outside. The constant is free, so it is eliminated first.
class QuotaFinder {
 public:
  QuotaFinder(std::span<const double> projector, std::uint32_t variables)
      : size_{variables + 1}, outside_(projector.size()), partners_(size_) {
    const auto complement = [&](std::size_t i, std::size_t j) {
      return (i == j ? 1 : 0) - projector[i * size_ + j];
    };
    for (std::size_t i = 0; i < size_; ++i) dimension_ += projector[i * size_ + i];
    for (std::size_t i = 0; i < size_; ++i)
      constants_.push_back(complement(0, i) / std::max(complement(0, 0), 1e-9));
    for (std::size_t i = 1; i < size_; ++i)
      for (std::size_t j = 1; j < size_; ++j)
        outside_[i * size_ + j] = complement(i, j) - constants_[i] * complement(0, j);
  }

  // The strongest ties come first, as weak ones mostly lead to sums of several rules.
  std::vector<Quota> find() && {
    for (std::uint32_t v = 1; v < size_; ++v)
      if (outside(v, v) < kLeftover / 10) grow({Lit{Var{v}}});
    std::vector<Quota> rules;
    for (const double weakest : {kShared, 0.3, 0.1}) {
      for (std::uint32_t v = 1; v < size_; ++v) grow_from(v, weakest);
      Span span{size_};
      rules = span.add_shortest({found_.begin(), found_.end()});
      if (static_cast<double>(span.dimension()) > dimension_ - 0.5) break;
    }
    return rules;
  }

 private:
  // One wrong literal leaves about 0.5 outside; noise in the matrix leaves far less.
  static constexpr double kLeftover = 0.1;
  // A tie this strong may come from several rules, so finding one does not settle it.
  static constexpr double kShared = 0.9;
  static constexpr std::size_t kLongest = 64;

  double outside(std::size_t i, std::size_t j) const { return outside_[i * size_ + j]; }
  static double sign(Lit lit) { return lit.negated() ? -1 : 1; }

  void grow_from(std::uint32_t v, double weakest) {
    double strongest = 0;
    for (std::uint32_t w = 1; w < size_; ++w)
      if (w != v) strongest = std::max(strongest, std::abs(outside(v, w)));
    for (std::uint32_t w = 1; w < size_; ++w) {
      if (w == v || std::abs(outside(v, w)) < weakest * strongest + 1e-3) continue;
      if (weakest == kShared || !partners_[v].contains(w))
        grow({Lit{Var{v}}, Lit{Var{w}, outside(v, w) > 0}});
    }
  }

  void grow(std::vector<Lit> lits) {
    std::vector<double> overlaps(size_);
    std::vector<bool> taken(size_);
    double leftover = 0;
    for (std::size_t i = 0; i < kLongest; ++i) {
      const std::uint32_t added = index(lits[i].var());
      taken[added] = true;
      leftover += 2 * sign(lits[i]) * overlaps[added] + outside(added, added);
      for (std::size_t v = 1; v < size_; ++v) overlaps[v] += sign(lits[i]) * outside(added, v);
      if (i + 1 < lits.size()) continue;
      if (leftover < kLeftover) return record(std::move(lits));
      std::uint32_t next = 0;
      for (std::uint32_t v = 1; v < size_; ++v)
        if (!taken[v] && std::abs(overlaps[v]) > std::abs(overlaps[next]) + 1e-9) next = v;
      if (next == 0) return;
      lits.emplace_back(Var{next}, overlaps[next] > 0);
    }
  }

  void record(std::vector<Lit> lits) {
    double count = 0;
    for (const Lit lit : lits) count += (1 + sign(lit) * constants_[index(lit.var())]) / 2;
    const auto size = static_cast<std::int64_t>(lits.size());
    std::int64_t whole = std::llround(count);
    if (std::abs(count - static_cast<double>(whole)) > 0.25 || whole < 0 || whole > size) return;
    // A rule and its mirror image are one.
    std::ranges::sort(lits);
    if (2 * whole > size || (2 * whole == size && lits[0].negated())) {
      for (Lit& lit : lits) lit = ~lit;
      whole = size - whole;
    }
    for (const Lit a : lits)
      for (const Lit b : lits) partners_[index(a.var())].insert(index(b.var()));
    found_.insert({std::move(lits), static_cast<std::uint32_t>(whole)});
  }

  std::size_t size_;
  double dimension_ = 0;
  std::vector<double> constants_;  // What each variable adds to the constant of an equation.
  std::vector<double> outside_;    // The quadratic form of what lies outside the space.
  std::vector<std::set<std::uint32_t>> partners_;
  std::set<Quota> found_;
};

}  // namespace

std::vector<Quota> find_quotas(std::span<const double> projector, std::uint32_t variables) {
  return QuotaFinder{projector, variables}.find();
}

Completer::Completer(std::span<const Quota> rules, std::uint32_t variables) {
  theory_.var_count = variables + 1;
  for (const auto& [lits, count] : rules) {
    Inequality at_least{{}, count};
    for (const Lit lit : lits) at_least.terms.push_back({lit, 1});
    theory_.sums.push_back({kTrue, at_least});
    ++at_least.bound;
    theory_.sums.push_back({kFalse, at_least});
  }
}

bool Completer::complete(std::span<const double> beliefs, std::span<const bool> given,
                         std::span<bool> values, const Interrupt& interrupt) const {
  constexpr double kWeightPerLogOdds = 100;
  const auto solver = make_solver(theory_, {.interrupt = &interrupt});
  std::vector<Lit> ranked;
  std::vector<Term> surprises;
  for (std::uint32_t i = 0; i < beliefs.size(); ++i) {
    const Lit believed = ranked.emplace_back(Var{i + 1}, beliefs[i] < 0.5);
    if (!given[i]) continue;
    if (beliefs[i] == 0 || beliefs[i] == 1) {
      solver->add_clause(std::array{believed});
    } else {
      const double log_odds = std::abs(std::log(beliefs[i]) - std::log1p(-beliefs[i]));
      surprises.push_back({~believed, 1 + std::llround(kWeightPerLogOdds * log_odds)});
    }
  }
  std::ranges::stable_sort(ranked, std::greater{}, [&](Lit lit) {
    const std::size_t i = index(lit.var()) - 1;
    return std::abs(beliefs[i] - 0.5) + (given[i] ? 1 : 0);
  });
  if (solver->solve({.branching = {ranked, 100}}) != Outcome::satisfiable) return false;

  Optimizer optimizer{*solver, {surprises}};
  do {
    for (std::uint32_t i = 0; i < values.size(); ++i)
      values[i] = solver->trail().is_true(Lit{Var{i + 1}});
  } while (!surprises.empty() && optimizer.improve() == Outcome::satisfiable);
  return !interrupt.raised();
}

}  // namespace tiltsat
