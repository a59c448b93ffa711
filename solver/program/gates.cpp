#include "solver/program/gates.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "solver/random.hpp"

namespace tiltsat {

void Gates::add_clause(std::span<const Lit> lits) {
  clause_.assign(lits.begin(), lits.end());
  std::erase(clause_, kFalse);
  if (!tidy_clause(clause_) || (!clause_.empty() && clause_.front() == kTrue)) return;
  theory_.clauses.push(clause_);
}

// A direct encoding doubles with each literal, so long constraints are cut into a chain.
void Gates::add_parity(std::span<const Lit> lits) {
  constexpr std::size_t kLongestDirect = 5;
  std::vector<Lit> piece;
  for (std::size_t next = 0; next < lits.size(); ++next) {
    piece.push_back(lits[next]);
    if (piece.size() + 1 < kLongestDirect || lits.size() - next <= 2) continue;
    const Lit so_far = theory_.add_var();
    piece.push_back(~so_far);
    add_short_parity(piece);
    piece.assign(1, so_far);
  }
  add_short_parity(piece);
}

void Gates::add_exactly_one(std::span<const Lit> lits) {
  constexpr std::size_t kMostPairwise = 16;
  add_clause(lits);
  if (lits.size() > kMostPairwise) return add_clause(std::array{~at_least_two(lits)});
  for (std::size_t i = 0; i < lits.size(); ++i)
    for (std::size_t j = 0; j < i; ++j) add_clause(std::array{~lits[i], ~lits[j]});
}

void Gates::add_short_parity(std::span<const Lit> lits) {
  std::vector<Lit> excluded(lits.size());
  for (std::uint32_t true_ones = 0; true_ones < 1U << lits.size(); ++true_ones) {
    if (std::popcount(true_ones) % 2 != 0) continue;
    for (std::size_t i = 0; i < lits.size(); ++i) excluded[i] = lits[i] ^ (true_ones >> i & 1);
    add_clause(excluded);
  }
}

Lit Gates::conjunction(std::span<const Lit> lits, std::optional<Lit> name) {
  inputs_.assign(lits.begin(), lits.end());
  std::erase(inputs_, kTrue);
  if (inputs_.empty()) return kTrue;
  if (!tidy_clause(inputs_) || inputs_.front() == kFalse) return kFalse;
  if (inputs_.size() == 1) return inputs_.front();

  std::uint64_t hash = 0;
  for (const Lit lit : inputs_) hash = Random::mix(hash + lit.code());
  const auto [entry, is_new] = conjunction_by_hash_.try_emplace(hash, conjuncts_.size());
  if (!is_new && std::ranges::equal(conjuncts_[entry->second], inputs_))
    return conjunctions_[entry->second];

  const Lit output = name ? *name : theory_.add_var();
  conjuncts_.push(inputs_);
  conjunctions_.push_back(output);
  for (Lit& lit : inputs_) {
    add_clause(std::array{~output, lit});
    lit = ~lit;
  }
  inputs_.push_back(output);
  add_clause(inputs_);
  return output;
}

Lit Gates::sum(Inequality inequality, std::optional<Lit> name) {
  const auto suffices = [&](const Term& term) { return term.weight >= inequality.bound; };
  if (inequality.bound > 0 && std::ranges::all_of(inequality.terms, suffices)) {
    std::vector<Lit> none;
    none.reserve(inequality.terms.size());
    for (const Term& term : inequality.terms) none.push_back(~term.lit);
    return ~conjunction(none, name ? std::optional{~*name} : std::nullopt);
  }
  const Lit output = name ? *name : theory_.add_var();
  theory_.sums.push_back({output, std::move(inequality)});
  return output;
}

Lit Gates::at_least_two(std::span<const Lit> lits) {
  if (lits.size() == 2) return conjunction(lits);
  Inequality count{{}, 2};
  for (const Lit lit : lits) count.terms.push_back({lit, 1});
  return sum(std::move(count));
}

}  // namespace tiltsat
