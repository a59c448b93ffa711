#include "tests/support/random_program.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "solver/random.hpp"

namespace tiltsat::test {
namespace {

using AtomSet = RandomProgram::AtomSet;
using Rule = RandomProgram::Rule;

constexpr int kVertices = 4;

class Generator {
 public:
  explicit Generator(std::uint64_t seed) : random_{seed}, atoms_{between(1, 8)} {}

  int atoms() const { return atoms_; }
  int between(int least, int most) {
    return least + static_cast<int>(random_.below(most - least + 1));
  }
  bool one_in(int n) { return between(1, n) == 1; }
  // Most programs lack any one kind of statement.
  int few() { return one_in(4) ? between(1, 4) : 0; }
  int atom() { return between(1, atoms_); }
  int literal() { return one_in(4) ? -atom() : atom(); }

  std::vector<int> literals(int count) {
    std::vector<int> lits(count);
    for (int& lit : lits) lit = literal();
    return lits;
  }

  RandomProgram::Weighted weighted(int count, int least, int most) {
    RandomProgram::Weighted terms;
    for (const int lit : literals(count)) terms.emplace_back(lit, between(least, most));
    return terms;
  }

  Rule rule(bool disjunctive) {
    Rule rule;
    rule.choice = one_in(4);
    int heads = one_in(12) ? 0 : 1;
    if (rule.choice || (disjunctive && one_in(3))) heads = between(1, 4);
    while (std::ssize(rule.head) < heads) rule.head.push_back(atom());
    if (one_in(4)) {
      rule.body = weighted(between(0, 5), 0, 4);
      rule.bound = between(-1, 7);
    } else {
      rule.body = weighted(between(rule.choice || heads > 1 ? 0 : 1, heads == 0 ? 3 : 2), 1, 1);
    }
    return rule;
  }

 private:
  Random random_;
  int atoms_;
};

bool holds(int lit, AtomSet model) { return (model >> std::abs(lit) & 1) == (lit > 0 ? 1 : 0); }

bool all_hold(const std::vector<int>& lits, AtomSet model) {
  return std::ranges::all_of(lits, [&](int lit) { return holds(lit, model); });
}

// Whether `subset` satisfies the rule's reduct with respect to `model`.
bool satisfies_reduct(const Rule& rule, AtomSet subset, AtomSet model) {
  int sum = 0;
  for (const auto& [lit, weight] : rule.body)
    sum += holds(lit, lit > 0 ? subset : model) ? weight : 0;
  if (sum < rule.bound.value_or(std::ssize(rule.body))) return true;
  if (!rule.choice) return std::ranges::any_of(rule.head, [&](int a) { return holds(a, subset); });
  return std::ranges::all_of(rule.head,
                             [&](int a) { return !holds(a, model) || holds(a, subset); });
}

bool is_stable(const std::vector<Rule>& rules, AtomSet model) {
  const auto satisfies = [&](AtomSet subset) {
    return std::ranges::all_of(rules,
                               [&](const Rule& r) { return satisfies_reduct(r, subset, model); });
  };
  if (!satisfies(model)) return false;
  for (AtomSet subset = model; subset != 0;) {
    subset = (subset - 1) & model;
    if (satisfies(subset)) return false;
  }
  return true;
}

bool is_acyclic(const std::vector<RandomProgram::Edge>& edges, AtomSet model) {
  std::array<int, kVertices> depth{};
  for (int round = 0; round <= kVertices; ++round)
    for (const auto& [from, to, condition] : edges)
      if (all_hold(condition, model)) depth.at(to) = std::max(depth.at(to), depth.at(from) + 1);
  return std::ranges::max(depth) < kVertices;
}

std::string counted(const std::vector<int>& items) {
  std::string text = std::to_string(items.size());
  for (const int item : items) text += fmt::format(" {}", item);
  return text;
}

std::string counted(const RandomProgram::Weighted& terms, bool with_weights) {
  std::string text = std::to_string(terms.size());
  for (const auto& [lit, weight] : terms)
    text += with_weights ? fmt::format(" {} {}", lit, weight) : fmt::format(" {}", lit);
  return text;
}

}  // namespace

RandomProgram::RandomProgram(std::uint64_t seed) {
  Generator g{seed};
  atoms = g.atoms();
  const bool disjunctive = g.one_in(2);
  for (int left = g.between(1, 2 * atoms + 2); left > 0; --left)
    rules.push_back(g.rule(disjunctive));
  for (int left = g.few(); left > 0; --left) externals.emplace_back(g.atom(), g.between(0, 3));
  assumptions = g.literals(g.few() / 3);
  for (int left = g.few(); left > 0; --left)
    edges.push_back(
        {g.between(0, kVertices - 1), g.between(0, kVertices - 1), g.literals(g.between(1, 2))});
  for (int left = g.few(); left > 0; --left)
    minimize.emplace_back(g.between(-1, 1), g.weighted(g.between(0, 5), -3, 5));
  for (int left = g.between(0, 4); left > 0; --left) projection.push_back(g.atom());
  for (int atom = 1; atom <= atoms; ++atom) outputs.push_back({fmt::format("a{}", atom), {atom}});
  for (int left = g.few(); left > 0; --left)
    outputs.emplace_back(g.one_in(2) ? "s" : "t", g.literals(g.between(0, 2)));
}

std::string RandomProgram::aspif() const {
  std::string text = "asp 1 0 0\n";
  for (const Rule& rule : rules)
    text += fmt::format("1 {} {} {} {}\n", rule.choice ? 1 : 0, counted(rule.head),
                        rule.bound ? fmt::format("1 {}", *rule.bound) : "0",
                        counted(rule.body, rule.bound.has_value()));
  for (const auto& [atom, value] : externals) text += fmt::format("5 {} {}\n", atom, value);
  for (const auto& [from, to, condition] : edges)
    text += fmt::format("8 {} {} {}\n", from, to, counted(condition));
  for (const auto& [priority, terms] : minimize)
    text += fmt::format("2 {} {}\n", priority, counted(terms, true));
  for (const auto& [name, condition] : outputs)
    text += fmt::format("4 {} {} {}\n", name.size(), name, counted(condition));
  return text + fmt::format("6 {}\n3 {}\n0\n", counted(assumptions), counted(projection));
}

std::vector<AtomSet> RandomProgram::stable_models() const {
  constexpr int kFree = 0;
  constexpr int kHolds = 1;
  constexpr int kReleased = 3;
  std::map<int, int> values;
  for (const auto& [atom, value] : externals)
    if (values[atom] != kReleased) values[atom] = value;
  for (const Rule& rule : rules)
    for (const int atom : rule.head) values.erase(atom);
  std::vector<Rule> all_rules = rules;
  for (const auto& [atom, value] : values)
    if (value <= kHolds) all_rules.push_back({value == kFree, {atom}, {}, {}});

  std::vector<AtomSet> models;
  for (AtomSet model = 0; model < 2U << atoms; model += 2)
    if (all_hold(assumptions, model) && is_acyclic(edges, model) && is_stable(all_rules, model))
      models.push_back(model);
  return models;
}

Answer RandomProgram::shown(AtomSet model) const {
  std::set<std::string> names;
  for (const auto& [name, condition] : outputs)
    if (all_hold(condition, model)) names.insert(name);
  return join_sorted({names.begin(), names.end()});
}

std::vector<Weight> RandomProgram::costs(AtomSet model) const {
  std::map<int, Weight, std::greater<>> by_priority;
  for (const auto& [priority, terms] : minimize) {
    Weight& sum = by_priority[priority];
    for (const auto& [lit, weight] : terms) sum += holds(lit, model) ? weight : 0;
  }
  std::vector<Weight> result;
  result.reserve(by_priority.size());
  for (const auto& entry : by_priority) result.push_back(entry.second);
  return result;
}

std::vector<AtomSet> RandomProgram::optimal_models() const {
  std::vector<AtomSet> models = stable_models();
  if (models.empty()) return models;
  const auto best =
      costs(std::ranges::min(models, {}, [&](AtomSet model) { return costs(model); }));
  std::erase_if(models, [&](AtomSet model) { return costs(model) != best; });
  return models;
}

std::vector<Answer> RandomProgram::answers(const std::vector<AtomSet>& models) const {
  std::vector<Answer> result;
  result.reserve(models.size());
  for (const AtomSet model : models) result.push_back(shown(model));
  std::ranges::sort(result);
  return result;
}

}  // namespace tiltsat::test
