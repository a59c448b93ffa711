#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "inference/count/foundation.hpp"
#include "inference/count/incidence.hpp"

namespace tiltsat {

// Identifies what is left of a theory on some variables. It is a sum of 128-bit hashes, so that two
// of a billion components collide with a probability below 1e-20.
using ComponentKey = unsigned __int128;

// Open variables that the constraints connect.
struct Component {
  ComponentKey key;
  std::uint32_t first_vertex;
  std::uint32_t end_vertex;
  std::uint32_t first_constraint;
  std::uint32_t end_constraint;
};

// Cuts components into smaller ones as their variables get values. All of them live on one stack.
class Splitter {
 public:
  struct Mark {
    std::size_t components;
    std::size_t vertices;
    std::size_t constraints;
    std::size_t founded;
  };

  // Component 0 is everything. Without `separate`, a split only drops the assigned variables.
  Splitter(const Incidence& graph, const Trail& trail, bool separate);

  // Pushes the parts of a component. Appends its literals that are now true, and its variables that
  // nothing constrains any more.
  void split(std::size_t component, std::vector<Lit>& assigned, std::vector<Var>& unconstrained);

  Mark mark() const {
    return {components_.size(), vertices_.size(), constraints_.size(), foundation_.size()};
  }
  void undo_to(const Mark& mark);

  std::size_t size() const { return components_.size(); }
  const Component& operator[](std::size_t component) const { return components_[component]; }
  // Those at or past the number of variables are loop nodes.
  std::span<const std::uint32_t> vertices(std::size_t component) const {
    const Component& of = components_[component];
    return std::span{vertices_}.subspan(of.first_vertex, of.end_vertex - of.first_vertex);
  }
  // In how many open constraints the variable was when its component formed.
  std::uint32_t degree(Var var) const { return degrees_[index(var)]; }
  // Whether its value would not yet settle anything about a loop, but only have to be remembered.
  bool should_wait(Var var) const { return waits_for_loop_[index(var)] != 0; }
  std::uint64_t work() const { return work_; }

 private:
  void prepare(const Component& parent, std::vector<Lit>& assigned);
  void gather(Component& part);
  void reach(std::uint32_t vertex) {
    if (vertex_waits_[vertex] == 0) return;
    vertex_waits_[vertex] = 0;
    vertices_.push_back(vertex);
  }
  bool follow_clause(std::uint32_t constraint, ComponentKey& key);
  bool follow_sum(std::uint32_t constraint, ComponentKey& key);

  const Incidence& graph_;
  const Trail& trail_;
  bool separate_;
  Foundation foundation_;
  std::vector<Component> components_;
  std::vector<std::uint32_t> vertices_;
  std::vector<std::uint32_t> constraints_;
  std::vector<std::uint16_t> vertex_waits_;  // Not bytes, whose stores would alias everything.
  std::vector<std::uint16_t> constraint_waits_;
  std::vector<std::uint16_t> waits_for_loop_;
  std::vector<std::uint32_t> degrees_;
  std::vector<ComponentKey> hashes_;  // Per vertex, then per constraint.
  std::uint64_t work_ = 0;
};

}  // namespace tiltsat
