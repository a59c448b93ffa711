#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace tiltsat {

enum class Op : std::uint8_t {
  constant,
  frequency,
  add,
  subtract,
  multiply,
  divide,
  power,
  function,
};

enum class NodeId : std::uint32_t {};
constexpr std::uint32_t index(NodeId id) { return static_cast<std::uint32_t>(id); }

// A function of one argument that terms can call by name.
struct Function {
  std::string_view name;
  double (*value)(double x);
  double (*slope)(double x);
};

const std::vector<Function>& functions();

// Arithmetic over frequencies. All terms share one graph, in which operands precede their users.
class ExpressionGraph {
 public:
  struct Node {
    Op op = Op::constant;
    NodeId left{};
    NodeId right{};
    std::uint32_t which = 0;  // The index of the frequency or the function.
    double value = 0;         // Of a constant.
  };

  NodeId constant(double value) { return append({.value = value}); }
  NodeId frequency(std::uint32_t which) { return append({.op = Op::frequency, .which = which}); }
  // These two fold constants.
  NodeId binary(Op op, NodeId left, NodeId right);
  NodeId call(std::uint32_t function, NodeId argument);

  const Node& operator[](NodeId id) const { return nodes_[index(id)]; }
  std::uint32_t size() const { return static_cast<std::uint32_t>(nodes_.size()); }
  std::optional<double> constant_value(NodeId id) const;

 private:
  NodeId append(const Node& node);

  std::vector<Node> nodes_;
};

double apply(Op op, double left, double right);

}  // namespace tiltsat
