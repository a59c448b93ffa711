#include "relaxations/boltzmann/encoding.hpp"

#include <array>
#include <optional>
#include <set>

namespace tiltsat {
namespace {

// A conjunct of up to this many nodes may get a decision tree, with this many leaves per node.
constexpr std::size_t kMostTreeNodes = 128;
constexpr std::size_t kLeavesPerNode = 8;

class FormulaEncoder {
 public:
  explicit FormulaEncoder(const Formulas& formulas)
      : formulas_{formulas}, names_(formulas.node_count()), values_(formulas.node_count()) {
    for (const Lit atom : formulas.atoms().lits()) names_[atom.var()] = Var{network_.variables++};
  }

  Network encode(double confidence) && {
    for (const Lit root : formulas_.roots()) {
      network_.confidences.push_back(confidence);
      for (const Lit conjunct : conjuncts_of(root)) add_conjunct(conjunct);
    }
    return std::move(network_);
  }

 private:
  bool is_atom(Lit lit) const { return formulas_.inputs(lit.var()).empty(); }
  Lit named(Lit lit) const { return Lit{*names_[lit.var()], lit.negated()}; }

  // In their written order, without repeats.
  std::vector<Lit> conjuncts_of(Lit root) const {
    std::vector<Lit> conjuncts;
    std::set<Lit> seen;
    for (std::vector<Lit> stack{root}; !stack.empty();) {
      const Lit lit = stack.back();
      stack.pop_back();
      if (!seen.insert(lit).second) continue;
      if (is_atom(lit) || lit.negated()) {
        conjuncts.push_back(lit);
      } else {
        const auto inputs = formulas_.inputs(lit.var());
        stack.insert(stack.end(), inputs.rbegin(), inputs.rend());
      }
    }
    return conjuncts;
  }

  // The nodes that `root` rests on, as far as they have no name yet.
  std::set<Var> gates_below(Var root) const {
    std::set<Var> gates;
    for (std::vector<Var> stack{root}; !stack.empty();) {
      const Var node = stack.back();
      stack.pop_back();
      if (names_[node] || !gates.insert(node).second) continue;
      for (const Lit input : formulas_.inputs(node)) stack.push_back(input.var());
    }
    return gates;
  }

  void add_conjunct(Lit conjunct) {
    std::vector<Lit> clause = conjuncts_of(~conjunct);
    const bool is_flat = std::ranges::all_of(clause, [&](Lit lit) { return is_atom(lit); });
    if (!is_flat && add_tree(conjunct)) return;
    for (Lit& lit : clause) {
      for (const Var gate : gates_below(lit.var())) add_helper(gate);
      lit = ~named(lit);
    }
    add_clause(clause);
  }

  void add_clause(std::span<const Lit> lits) {
    std::vector<Lit> distinct;
    std::set<Lit> seen;
    for (const Lit lit : lits) {
      if (!seen.insert(lit).second) continue;
      distinct.push_back(lit);
      // With this the terms cover every assignment, and later ones could never be true.
      if (seen.contains(~lit)) break;
    }
    network_.add_clause(distinct);
  }

  // A full equivalence, which keeps the number of models.
  void add_helper(Var gate) {
    const Lit helper{Var{network_.width()}};
    std::vector<Lit> lits;
    for (const Lit input : formulas_.inputs(gate)) {
      lits.push_back(named(input));
      add_clause(std::array{~helper, lits.back()});
    }
    network_.helpers.push(lits);
    for (Lit& lit : lits) lit = ~lit;
    lits.push_back(helper);
    add_clause(lits);
    names_[gate] = helper.var();
  }

  // The paths of a decision tree that end in "true" exclude each other, so they are a strict DNF.
  bool add_tree(Lit conjunct) {
    gates_ = gates_below(conjunct.var());
    std::size_t size = 0;
    for (const Var gate : gates_) size += formulas_.inputs(gate).size();
    if (gates_.empty() || size > kMostTreeNodes) return false;
    const std::size_t runs = network_.runs.size();
    const std::size_t units = network_.unit_count();
    leaves_left_ = kLeavesPerNode * size;
    const bool fits = branch(conjunct);
    for (const Var gate : gates_) values_[gate].reset();
    if (fits) {
      ++network_.dnf_count;
      return true;
    }
    network_.runs.resize(runs);
    network_.formula_of.resize(units);
    return false;
  }

  bool branch(Lit conjunct) {
    for (const Var gate : gates_) values_[gate] = evaluate(gate);
    if (const auto value = value_of(conjunct)) {
      if (*value)
        network_.formula_of.push_back(static_cast<std::uint32_t>(network_.confidences.size() - 1));
      return leaves_left_-- > 0;
    }
    Var open = conjunct.var();
    while (!names_[open])
      open = std::ranges::find_if(formulas_.inputs(open), [&](Lit in) {
               return !value_of(in);
             })->var();
    return std::ranges::all_of(std::array{true, false}, [&](bool value) {
      const std::uint32_t begin = network_.unit_count();
      values_[open] = value;
      const bool fits = branch(conjunct);
      values_[open].reset();
      if (begin < network_.unit_count())
        network_.runs.push_back({named(Lit{open, !value}), begin, network_.unit_count()});
      return fits;
    });
  }

  std::optional<bool> value_of(Lit lit) const {
    const std::optional<bool> value = values_[lit.var()];
    return value ? std::optional{*value != lit.negated()} : std::nullopt;
  }
  std::optional<bool> evaluate(Var gate) const {
    std::optional<bool> result = true;
    for (const Lit input : formulas_.inputs(gate)) {
      if (value_of(input) == false) return false;
      if (!value_of(input)) result.reset();
    }
    return result;
  }

  const Formulas& formulas_;
  Network network_;
  PerVar<std::optional<Var>> names_;  // Per node: its variable or helper.
  PerVar<std::optional<bool>> values_;
  std::set<Var> gates_;
  std::size_t leaves_left_ = 0;
};

}  // namespace

Network encode(const Formulas& formulas, double confidence) {
  return FormulaEncoder{formulas}.encode(confidence);
}

Network encode(const WeightedCnf& cnf, double confidence) {
  constexpr double kHardToSoft = 2;
  Network network;
  network.variables = cnf.variables();
  std::vector<Lit> shifted;
  const auto add = [&](std::span<const Lit> clause, double weight) {
    shifted.clear();
    for (const Lit lit : clause) shifted.emplace_back(Var{index(lit.var()) - 1}, lit.negated());
    network.confidences.push_back(confidence * weight);
    network.add_clause(shifted);
  };
  const auto relative = [&](Penalty weight) {
    return static_cast<double>(weight) / cnf.mean_weight();
  };
  const double hard =
      cnf.soft().empty() ? 1 : kHardToSoft * relative(std::ranges::max(cnf.weights()));
  for (const auto clause : cnf.hard()) add(clause, hard);
  for (std::uint32_t c = 0; c < cnf.soft().size(); ++c)
    add(cnf.soft()[c], relative(cnf.weights()[c]));
  return network;
}

}  // namespace tiltsat
