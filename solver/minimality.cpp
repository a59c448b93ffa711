#include "solver/minimality.hpp"

#include <algorithm>
#include <unordered_map>

#include "solver/theory.hpp"

namespace tiltsat {

// Searches one component for a non-empty unfounded set of true nodes. The candidate model comes in
// as assumptions, so what is learned serves all later checks.
class MinimalityCheck::Tester {
 public:
  Tester(const Loops& loops, const Ragged<std::uint32_t>& by_head, std::size_t component,
         const SolverSettings& settings)
      : loops_{loops}, first_node_{loops.component_start(component)} {
    const std::uint32_t end = loops.component_ends[component];
    for (std::uint32_t node = first_node_; node < end; ++node) {
      const Lit holds = mirror(loops.nodes[node]);
      const Lit dropped = dropped_.emplace_back(theory_.add_var());
      const Lit kept = kept_.emplace_back(theory_.add_var());
      theory_.clauses.push({~dropped, holds});
      theory_.clauses.push({~kept, holds});
      theory_.clauses.push({~kept, ~dropped});
      theory_.clauses.push({~holds, kept, dropped});
    }
    theory_.clauses.push(dropped_);
    for (std::uint32_t node = first_node_; node < end; ++node)
      for (const std::uint32_t support : by_head[node]) forbid_external(support);
    solver_ = make_solver(theory_, settings);
  }

  // Empty if the component is minimal.
  std::vector<std::uint32_t> unfounded_set(Trail& model) {
    assumptions_.clear();
    for (const auto& [original, copy] : inputs_)
      assumptions_.push_back(copy ^ model.is_false(original));
    const std::uint64_t work_before = solver_->work();
    const Outcome outcome = solver_->solve({.assumptions = assumptions_});
    model.charge(solver_->work() - work_before);
    std::vector<std::uint32_t> set;
    if (outcome != Outcome::satisfiable) return set;
    for (std::uint32_t offset = 0; offset < dropped_.size(); ++offset)
      if (solver_->trail().is_true(dropped_[offset])) set.push_back(first_node_ + offset);
    return set;
  }

 private:
  Lit mirror(Lit lit) {
    if (lit.var() == kTrue.var()) return lit;
    const auto [entry, is_new] = mirrors_.try_emplace(lit.var());
    if (is_new) inputs_.emplace_back(Lit{lit.var()}, entry->second = theory_.add_var());
    return entry->second ^ lit.negated();
  }

  // A dropped head needs a reason why the support does not derive it from what is kept.
  void forbid_external(std::uint32_t s) {
    const Loops::Support& support = loops_.supports[s];
    std::vector<Lit> clause{~dropped_[support.head - first_node_], ~mirror(support.body)};
    for (const std::uint32_t rival : loops_.rivals[s]) clause.push_back(kept_[rival - first_node_]);
    if (support.needs_all) {
      for (const auto& premise : loops_.premises[s])
        if (premise.node != Loops::kExternal)
          clause.push_back(dropped_[premise.node - first_node_]);
    } else {
      Sum fires{theory_.add_var(), {{}, support.bound}};
      for (const auto& [lit, node, weight] : loops_.premises[s])
        fires.inequality.terms.push_back(
            {node == Loops::kExternal ? mirror(lit) : kept_[node - first_node_], weight});
      clause.push_back(~fires.head);
      theory_.sums.push_back(std::move(fires));
    }
    theory_.clauses.push(clause);
  }

  const Loops& loops_;
  std::uint32_t first_node_;
  Theory theory_;
  std::unique_ptr<Solver> solver_;
  std::vector<Lit> dropped_;  // Per node: it is true, and in the unfounded set.
  std::vector<Lit> kept_;     // Per node: it is true, and outside the set.
  std::unordered_map<Var, Lit> mirrors_;
  std::vector<std::pair<Lit, Lit>> inputs_;  // A literal of the model, and its mirror here.
  std::vector<Lit> assumptions_;
};

MinimalityCheck::MinimalityCheck(const Loops& loops, const SolverSettings& settings)
    : loops_{loops}, by_head_{loops.supports_by_head()}, in_set_(loops.nodes.size()) {
  const auto has_rivals = [&](std::uint32_t support) { return !loops.rivals[support].empty(); };
  for (std::size_t component = 0; component < loops.component_ends.size(); ++component) {
    std::uint32_t node = loops.component_start(component);
    const std::uint32_t end = loops.component_ends[component];
    while (node < end && std::ranges::none_of(by_head_[node], has_rivals)) ++node;
    if (node < end)
      testers_.push_back(std::make_unique<Tester>(loops, by_head_, component, settings));
  }
}

MinimalityCheck::~MinimalityCheck() = default;

bool MinimalityCheck::propagate(Trail& trail, std::vector<Lit>& conflict) {
  if (!trail.complete()) return true;
  for (const auto& tester : testers_) {
    const std::vector<std::uint32_t> set = tester->unfounded_set(trail);
    if (set.empty()) continue;
    const auto level_of = [&](std::uint32_t node) { return trail.level(loops_.nodes[node]); };
    conflict.assign(1, ~loops_.nodes[std::ranges::min(set, {}, level_of)]);
    for (const std::uint32_t node : set) in_set_[node] = true;
    for (const std::uint32_t node : set)
      for (const std::uint32_t support : by_head_[node])
        loops_.blame(support, in_set_, trail, conflict);
    for (const std::uint32_t node : set) in_set_[node] = false;
    return false;
  }
  return true;
}

}  // namespace tiltsat
