#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "inference/count/circuit.hpp"
#include "inference/count/component_cache.hpp"
#include "inference/count/ordering.hpp"
#include "solver/theory.hpp"

namespace tiltsat {

// Turns a theory into a circuit by exhaustive search with component caching (Sang et al., 2004;
// Huang and Darwiche, 2005). One solver propagates the counter's decisions and learns nothing. A
// second finds a model before each branch is entered, so no work goes into the siblings of a
// component that has none, and no cached count depends on its context.
class Counter {
 public:
  struct Request {
    const Theory& theory;
    const PerVar<Tier>& tiers;
    bool shares;            // The models of one outcome of the coins divide its mass.
    PerVar<bool> recorded;  // The variables whose literals the circuit is to hold.
    std::span<const Lit> given = {};
    std::uint64_t expected_work = kUnlimited;  // Preparation takes a part of this.
    const Interrupt* interrupt = &kNeverInterrupted;
  };

  explicit Counter(Request request);

  // Goes on until its total work reaches the limit. After `satisfiable` the circuit is complete.
  Outcome compile(std::uint64_t work_limit);
  const Circuit& circuit() const { return circuit_; }
  Circuit take_circuit() { return std::move(circuit_); }

  // The log of the number of models that hold `values`, or nothing past the limit. It can be called
  // again and again, but not beside `compile`.
  std::optional<double> log_count(std::span<const Lit> values, std::uint64_t work_limit);

  std::uint64_t work() const {
    return prepared_work_ + oracle_->work() + solver_->work() + splitter_.work();
  }
  std::uint32_t width() const { return width_; }

 private:
  using Id = Circuit::Id;

  // Where the data of a branch start on the stacks.
  struct Draft {
    std::size_t lits;
    std::size_t children;
  };
  // A component whose branches are being counted.
  struct Frame {
    std::size_t component;
    Lit decision;  // As the witness has it; kTrue at the root.
    std::size_t first_draft;
    int branches_tried = 0;
    bool in_branch = false;
    Splitter::Mark parts = {};
    std::size_t next_part = 0;
  };

  bool is_out_of_memory() const;
  Outcome search(std::uint64_t work_limit);
  void enter(std::size_t component);
  Lit choose(std::size_t component) const;
  Outcome open_branch(Frame& frame, std::uint64_t work_limit);
  Outcome find_witness(std::size_t first_part, std::uint64_t work_limit);
  void close_branch(Frame& frame);
  Id add_witness(std::size_t component);
  std::optional<Id> close_node(const Frame& frame);
  Id add_leaf(Var var);
  Id finish_node(Tier tier, ComponentKey key, double log_count);

  Request request_;
  std::uint64_t prepared_work_ = 0;
  Theory theory_;
  std::unique_ptr<Solver> oracle_;
  std::unique_ptr<Solver> solver_;
  bool consistent_;
  Incidence graph_;
  Splitter splitter_;
  std::vector<std::uint32_t> depths_;
  std::uint32_t width_ = 0;

  Circuit circuit_;
  ComponentCache cache_;
  std::vector<double> log_counts_;  // Per node.
  PerVar<Id> leaves_;

  std::vector<Frame> frames_;
  std::vector<Lit> path_;  // The decisions.
  PerVar<Lit> witness_;    // A model of each component that is still to be counted.
  std::vector<Lit> wanted_;
  std::vector<Draft> drafts_;
  std::vector<Lit> lits_;
  std::vector<Id> children_;
  std::vector<Lit> assigned_;
  std::vector<Var> unconstrained_;
};

}  // namespace tiltsat
