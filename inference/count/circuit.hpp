#pragma once

#include <cstdint>
#include <ranges>
#include <span>
#include <vector>

#include "solver/literal.hpp"
#include "solver/ragged.hpp"

namespace tiltsat {

// What a variable means for the count. The search decides them in this order.
enum class Tier : std::uint8_t {
  chance,   // A coin, or a function of the coins.
  counted,  // Tells models apart.
  hidden,   // Outside the sampling set: all that matters is whether it has a value.
};

// A set of models as a graph. A node is a choice between branches that share no model; a branch is
// some literals together with nodes that share no variable. Nodes follow their children, and the
// last is the root.
class Circuit {
 public:
  using Id = std::uint32_t;

  // A branch belongs to the next node. `offset` is added to the log weight of its models.
  void add_branch(std::span<const Lit> lits, std::span<const Id> children, double offset) {
    lits_.push(lits);
    children_.push(children);
    offsets_.push_back(offset);
  }
  Id add_node(Tier tier) {
    ends_.push_back(branch_count());
    tiers_.push_back(tier);
    return size() - 1;
  }

  Id size() const { return static_cast<Id>(tiers_.size()); }
  Id branch_count() const { return lits_.size(); }
  // The cost of one pass.
  std::uint64_t work() const {
    return 4 * std::uint64_t{branch_count()} + lits_.items().size() + children_.items().size();
  }

  Tier tier(Id node) const { return tiers_[node]; }
  auto branches(Id node) const { return std::views::iota(ends_[node], ends_[node + 1]); }
  std::span<const Lit> lits(Id branch) const { return lits_[branch]; }
  std::span<const Id> children(Id branch) const { return children_[branch]; }
  double offset(Id branch) const { return offsets_[branch]; }

 private:
  std::vector<Id> ends_{0};
  std::vector<Tier> tiers_;
  Ragged<Lit> lits_;
  Ragged<Id> children_;
  std::vector<double> offsets_;
};

}  // namespace tiltsat
