// Checks a DRAT proof of unsatisfiability by reverse unit propagation. It shares no code with the
// solver. usage: check_proof CNF PROOF; exits with 0 only if the proof derives the empty clause.

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <map>
#include <sstream>
#include <string>
#include <vector>

namespace {

using Clause = std::vector<int>;

class Checker {
 public:
  void add(Clause clause) {
    clause = as_set(std::move(clause));
    for (const int lit : clause) grow(lit);
    by_content_[clause].push_back(clauses_.size());
    std::ranges::partition(clause, [&](int lit) { return !is_true(-lit); });
    if (clause.size() > 1)
      for (const int lit : {clause[0], clause[1]}) watches_[slot(lit)].push_back(clauses_.size());
    clauses_.push_back(clause);
    if (clause.size() < 2 || is_true(-clause[1]))
      refuted_ = refuted_ || clause.empty() || !assume(clause[0]) || !propagate();
  }

  // What the clause has implied at the root stays, as in the usual checkers.
  void remove(Clause clause) {
    auto& copies = by_content_[as_set(std::move(clause))];
    if (copies.empty()) return;
    clauses_[copies.back()].clear();
    copies.pop_back();
  }

  bool implies(const Clause& clause) {
    if (refuted_) return true;
    for (const int lit : clause) grow(lit);
    const std::size_t root = trail_.size();
    const bool consistent =
        std::ranges::all_of(clause, [&](int lit) { return assume(-lit); }) && propagate();
    for (; trail_.size() > root; trail_.pop_back()) values_[slot(trail_.back())] = 0;
    propagated_ = root;
    return !consistent;
  }

 private:
  static Clause as_set(Clause clause) {
    std::ranges::sort(clause);
    clause.erase(std::unique(clause.begin(), clause.end()), clause.end());
    return clause;
  }
  static std::size_t slot(int lit) {
    return 2 * static_cast<std::size_t>(std::abs(lit)) + (lit < 0 ? 1 : 0);
  }
  bool is_true(int lit) const { return values_[slot(lit)] != 0; }

  void grow(int lit) {
    values_.resize(std::max(values_.size(), slot(lit) + 2));
    watches_.resize(values_.size());
  }

  bool assume(int lit) {
    if (is_true(lit) || is_true(-lit)) return is_true(lit);
    values_[slot(lit)] = 1;
    trail_.push_back(lit);
    return true;
  }

  bool propagate() {
    bool consistent = true;
    while (consistent && propagated_ < trail_.size()) {
      const int falsified = -trail_[propagated_++];
      std::erase_if(watches_[slot(falsified)], [&](std::size_t id) {
        Clause& clause = clauses_[id];
        if (clause.empty() || !consistent) return clause.empty();
        if (clause[0] == falsified) std::swap(clause[0], clause[1]);
        if (is_true(clause[0])) return false;
        const auto other =
            std::find_if(clause.begin() + 2, clause.end(), [&](int lit) { return !is_true(-lit); });
        if (other == clause.end()) {
          consistent = assume(clause[0]);
          return false;
        }
        std::swap(clause[1], *other);
        watches_[slot(clause[1])].push_back(id);
        return true;
      });
    }
    return consistent;
  }

  std::vector<Clause> clauses_;
  std::map<Clause, std::vector<std::size_t>> by_content_;
  std::vector<std::vector<std::size_t>> watches_;
  std::vector<char> values_;
  std::vector<int> trail_;
  std::size_t propagated_ = 0;
  bool refuted_ = false;
};

// One clause per line.
Clause parse(const std::string& line) {
  std::istringstream words{line};
  Clause clause;
  for (int lit = 0; words >> lit && lit != 0;) clause.push_back(lit);
  return clause;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  Checker checker;
  std::ifstream formula{argv[1]};
  for (std::string line; std::getline(formula, line) && !line.starts_with('%');)
    if (line.find_first_of("0123456789") != std::string::npos && line[0] != 'c' && line[0] != 'p')
      checker.add(parse(line));

  std::ifstream proof{argv[2]};
  for (std::string line; std::getline(proof, line);) {
    if (line.starts_with('d')) {
      checker.remove(parse(line.substr(1)));
      continue;
    }
    const Clause clause = parse(line);
    if (!checker.implies(clause)) {
      std::cerr << "not implied: " << line << '\n';
      return 1;
    }
    if (clause.empty()) return 0;
    checker.add(clause);
  }
  std::cerr << "the empty clause is missing\n";
  return 1;
}
