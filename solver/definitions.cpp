#include "solver/definitions.hpp"

#include <algorithm>

#include "solver/truth_table.hpp"

namespace tiltsat {
namespace {

using Role = Definitions::Role;

class Finder {
 public:
  Finder(const Theory& theory, const Trail& root) : theory_{theory}, root_{root} {
    result_.clauses = theory.open_clauses(root);
    result_.fixed.assign(root.since(0).begin(), root.since(0).end());
    result_.inequalities = theory.inequalities(root);
    result_.vars.resize(theory.var_count);
    result_.loop_positions.resize(theory.loops.component_ends.size());
    last_ready_.assign(theory.var_count, kNone);
    index_clauses();
    index_sums_and_loops();
  }

  Definitions run(std::span<const Var> preferred) && {
    for (std::uint32_t group = 0; group < missing_.size(); ++group)
      if (missing_[group] == 0) complete(group);
    follow_up();
    const auto choose = [&](Var var) {
      append(var, Role::input);
      follow_up();
    };
    for (const Var var : preferred) choose(var);
    for (std::uint32_t v = 0; v < theory_.var_count; ++v) choose(Var{v});
    return std::move(result_);
  }

 private:
  static constexpr std::uint32_t kNone = ~0U;
  // A clause is ready for its last variable once all the others have a place.
  struct Progress {
    std::uint32_t missing;
    std::uint32_t missing_codes;  // Their exclusive or: the last literal itself in the end.
    std::uint32_t previous_ready = kNone;
  };

  void index_clauses() {
    Ragged<std::pair<std::uint32_t, Lit>>::Entries occurrences;
    Ragged<Lit>::Entries binaries;
    occurrences.reserve(result_.clauses.items().size());
    for (const auto clause : result_.clauses) {
      std::uint32_t codes = 0;
      for (const Lit lit : clause) {
        occurrences.push_back({index(lit.var()), {progress_.size(), lit}});
        codes ^= lit.code();
      }
      progress_.push_back({static_cast<std::uint32_t>(clause.size()), codes});
      if (clause.size() != 2) continue;
      binaries.emplace_back(index(clause[0]), clause[1]);
      binaries.emplace_back(index(clause[1]), clause[0]);
    }
    occurrences_ = decltype(occurrences_)::grouped(theory_.var_count, occurrences);
    // Regrouping a symmetric relation leaves each row sorted.
    const auto unsorted = Ragged<Lit>::grouped(2 * std::size_t{theory_.var_count}, binaries);
    binaries.clear();
    for (std::uint32_t code = 0; code < unsorted.size(); ++code)
      for (const Lit other : unsorted[code])
        binaries.emplace_back(index(other), Lit::from_code(code));
    partners_ = Ragged<Lit>::grouped(unsorted.size(), binaries);
  }

  // A group is a sum, or after those a loop component. It waits for all its operands.
  void index_sums_and_loops() {
    const Loops& loops = theory_.loops;
    const auto sum_count = static_cast<std::uint32_t>(theory_.sums.size());
    missing_.resize(sum_count + loops.component_ends.size());
    Ragged<std::uint32_t>::Entries operands;
    const auto wait = [&](std::uint32_t group, Lit lit) {
      if (!root_.is_open(lit)) return;
      operands.emplace_back(index(lit.var()), group);
      ++missing_[group];
    };
    for (std::uint32_t s = 0; s < sum_count; ++s)
      for (const Term& term : theory_.sums[s].inequality.terms) wait(s, term.lit);
    for (std::uint32_t s = 0; s < loops.supports.size(); ++s) {
      const Loops::Support& support = loops.supports[s];
      const std::uint32_t group = sum_count + loops.component_of(support.head);
      if (support.optional) wait(group, loops.nodes[support.head]);
      for (const Loops::Premise& premise : loops.premises[s])
        if (premise.node == Loops::kExternal) wait(group, premise.lit);
    }
    groups_ = Ragged<std::uint32_t>::grouped(theory_.var_count, operands);
  }

  bool has_place(Var var) const {
    return result_.vars[var].role != Role::fixed || !root_.is_open(Lit{var});
  }

  void append(Var var, Role role) {
    if (has_place(var)) return;
    result_.vars[var] = {role, static_cast<std::uint32_t>(result_.order.size())};
    result_.order.push_back(var);
  }

  // Appends every variable that those appended so far determine.
  void follow_up() {
    while (followed_ < result_.order.size()) {
      const Var var = result_.order[followed_++];
      for (const auto& [clause, lit] : occurrences_[index(var)]) {
        Progress& progress = progress_[clause];
        progress.missing_codes ^= lit.code();
        if (--progress.missing != 1) continue;
        const Lit last = Lit::from_code(progress.missing_codes);
        if (has_place(last.var())) continue;
        progress.previous_ready = std::exchange(last_ready_[last.var()], clause);
        if (closes_and_gate(clause, last) || closes_small_gate(last.var()))
          append(last.var(), Role::gate);
      }
      for (const std::uint32_t group : groups_[index(var)])
        if (--missing_[group] == 0) complete(group);
    }
  }

  void complete(std::uint32_t group) {
    if (group < theory_.sums.size()) return append(theory_.sums[group].head.var(), Role::gate);
    const std::size_t component = group - theory_.sums.size();
    const Loops& loops = theory_.loops;
    result_.loop_positions[component] = static_cast<std::uint32_t>(result_.order.size());
    for (auto node = loops.component_start(component); node < loops.component_ends[component];
         ++node)
      append(loops.nodes[node].var(), Role::derived);
  }

  bool closes_and_gate(std::uint32_t clause, Lit output) const {
    return std::ranges::all_of(result_.clauses[clause], [&](Lit lit) {
      return lit == output || std::ranges::binary_search(partners_[index(~output)], ~lit);
    });
  }

  // Whether the latest ready clauses force `output` under every assignment, as in XOR and ITE
  // gates.
  bool closes_small_gate(Var output) const {
    constexpr int kClausesTried = 20;
    TruthTable leaves_open;
    std::uint32_t clause = last_ready_[output];
    if (result_.clauses[clause].size() < 3 || result_.clauses[clause].size() > 6) return false;
    for (int tried = 0; tried < kClausesTried && clause != kNone; ++tried) {
      leaves_open.conjoin(result_.clauses[clause], output);
      clause = progress_[clause].previous_ready;
    }
    return leaves_open.unsatisfiable();
  }

  const Theory& theory_;
  const Trail& root_;
  Definitions result_;
  std::size_t followed_ = 0;
  Ragged<std::pair<std::uint32_t, Lit>> occurrences_;
  Ragged<Lit> partners_;  // Per literal, the other literals of its binary clauses.
  std::vector<Progress> progress_;
  PerVar<std::uint32_t> last_ready_;
  Ragged<std::uint32_t> groups_;
  std::vector<std::uint32_t> missing_;
};

}  // namespace

Definitions find_definitions(const Theory& theory, const Trail& root,
                             std::span<const Var> preferred) {
  assert(root.var_count() == theory.var_count && root.level() == 0);
  return Finder{theory, root}.run(preferred);
}

}  // namespace tiltsat
