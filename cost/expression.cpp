#include "cost/expression.hpp"

#include <cassert>
#include <cmath>

namespace tiltsat {

const std::vector<Function>& functions() {
  using std::cos, std::exp, std::sin, std::sqrt;
  static const std::vector<Function> table{
      {"sqrt", [](double x) { return sqrt(x); }, [](double x) { return 0.5 / sqrt(x); }},
      {"exp", [](double x) { return exp(x); }, [](double x) { return exp(x); }},
      {"log", [](double x) { return std::log(x); }, [](double x) { return 1 / x; }},
      {"abs", [](double x) { return std::abs(x); },
       [](double x) { return x == 0 ? 0 : std::copysign(1.0, x); }},
      {"inv", [](double x) { return 1 / x; }, [](double x) { return -1 / (x * x); }},
      {"sin", [](double x) { return sin(x); }, [](double x) { return cos(x); }},
      {"cos", [](double x) { return cos(x); }, [](double x) { return -sin(x); }},
      {"tan", [](double x) { return std::tan(x); }, [](double x) { return 1 / (cos(x) * cos(x)); }},
      {"asin", [](double x) { return std::asin(x); }, [](double x) { return 1 / sqrt(1 - x * x); }},
      {"acos", [](double x) { return std::acos(x); },
       [](double x) { return -1 / sqrt(1 - x * x); }},
      {"atan", [](double x) { return std::atan(x); }, [](double x) { return 1 / (1 + x * x); }},
      {"asinh", [](double x) { return std::asinh(x); },
       [](double x) { return 1 / sqrt(x * x + 1); }},
      {"acosh", [](double x) { return std::acosh(x); },
       [](double x) { return 1 / sqrt(x * x - 1); }},
      {"atanh", [](double x) { return std::atanh(x); }, [](double x) { return 1 / (1 - x * x); }},
      {"floor", [](double x) { return std::floor(x); }, [](double) { return 0.0; }},
  };
  return table;
}

double apply(Op op, double left, double right) {
  switch (op) {
    case Op::add:
      return left + right;
    case Op::subtract:
      return left - right;
    case Op::multiply:
      return left * right;
    case Op::divide:
      return left / right;
    default:
      assert(op == Op::power);
      // Small whole exponents are the rule, and std::pow takes ten times as long.
      if (right == 1 || right == 2) return right == 1 ? left : left * left;
      if (right == 3 || right == 4) return left * left * (right == 3 ? left : left * left);
      return std::pow(left, right);
  }
}

NodeId ExpressionGraph::binary(Op op, NodeId left, NodeId right) {
  const auto x = constant_value(left);
  const auto y = constant_value(right);
  return x && y ? constant(apply(op, *x, *y)) : append({op, left, right});
}

NodeId ExpressionGraph::call(std::uint32_t function, NodeId argument) {
  const auto x = constant_value(argument);
  return x ? constant(functions()[function].value(*x))
           : append({.op = Op::function, .left = argument, .which = function});
}

std::optional<double> ExpressionGraph::constant_value(NodeId id) const {
  const Node& node = (*this)[id];
  return node.op == Op::constant ? std::optional{node.value} : std::nullopt;
}

NodeId ExpressionGraph::append(const Node& node) {
  nodes_.push_back(node);
  return NodeId{size() - 1};
}

}  // namespace tiltsat
