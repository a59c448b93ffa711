#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cost/expression.hpp"
#include "cost/general_cost.hpp"
#include "problem/names.hpp"
#include "solver/program/program.hpp"

namespace tiltsat {

// Decides how atoms are named and models are printed.
enum class Dialect : std::uint8_t { dimacs, asp };

// Asks that `lit` be true in the share `probability` of the models.
struct Target {
  std::string name;
  Lit lit;
  double probability;
  double weight = 1;
  bool of_coin = false;
};

// One outcome of a coin. Exactly one side of each coin holds in a model.
struct Side {
  Lit lit;
  double probability;
};

// Multiplies the mass of the models that hold `lit`.
struct LiteralWeight {
  Lit lit;
  double factor;
};

// Terms over frequencies. Frequency i is that of `atoms.lits()[i]`.
struct Terms {
  ExpressionGraph graph;
  std::vector<NodeId> roots;
  std::vector<std::string> texts;  // Per root.
  Names atoms;
};

// All literals here are those of `program`.
struct Problem {
  Dialect dialect = Dialect::dimacs;
  Program program;

  Names names;  // What targets and costs can refer to: atoms, or feature names in DIMACS.
  Names shown;  // What models print.

  std::vector<Target> targets;
  Ragged<Side> coins;  // Their sides are among the targets too.
  std::vector<LiteralWeight> weights;
  std::vector<Lit> evidence;
  Names queries;
  Terms general_terms;                 // The cost terms that are not targets.
  std::vector<CodedTerm> coded_terms;  // Over the atoms of `general_terms`.
  Terms evaluations;                   // Terms to report, which do not enter the cost.
  std::size_t cost_terms =
      0;  // The cost is a mean over terms, and a term may hold several targets.
  std::vector<Lit> parameters;  // Atoms that the input offers for steering.
  std::optional<std::vector<Lit>> sampling_set;
  std::vector<Lit> formula_atoms;  // Named inside a target, query or evidence; they join that set.

  // Faults, with file and line, in parts that not every command reads.
  std::optional<std::string> sampling_refusal;  // In weights or evidence.
  std::optional<std::string> query_refusal;
  std::vector<std::string> warnings;

  bool has_general_cost() const { return !general_terms.roots.empty() || !coded_terms.empty(); }
  void add_target(Target target) {
    targets.push_back(std::move(target));
    ++cost_terms;
  }
};

}  // namespace tiltsat
