#include "cost/term_sum.hpp"

#include <cmath>

namespace tiltsat {

void evaluate(const ExpressionGraph& graph, std::span<const double> frequencies,
              std::vector<double>& values) {
  values.resize(graph.size());
  for (std::uint32_t id = 0; id < graph.size(); ++id) {
    const ExpressionGraph::Node& node = graph[NodeId{id}];
    if (node.op == Op::constant) {
      values[id] = node.value;
    } else if (node.op == Op::frequency) {
      values[id] = frequencies[node.which];
    } else if (node.op == Op::function) {
      values[id] = functions()[node.which].value(values[index(node.left)]);
    } else {
      values[id] = apply(node.op, values[index(node.left)], values[index(node.right)]);
    }
  }
}

double TermSum::value(std::span<const double> frequencies) {
  evaluate(graph_, frequencies, values_);
  double sum = 0;
  for (const NodeId term : terms_) sum += values_[index(term)];
  return sum;
}

void TermSum::add_gradient(std::span<double> gradient) {
  adjoints_.assign(graph_.size(), 0);
  for (const NodeId term : terms_) adjoints_[index(term)] += 1;
  for (std::uint32_t id = graph_.size(); id-- > 0;) {
    const ExpressionGraph::Node& node = graph_[NodeId{id}];
    const double adjoint = adjoints_[id];
    if (adjoint == 0 || node.op == Op::constant) continue;
    const double x = values_[index(node.left)];
    const double y = values_[index(node.right)];
    double& to_x = adjoints_[index(node.left)];
    double& to_y = adjoints_[index(node.right)];
    switch (node.op) {
      case Op::frequency:
        gradient[node.which] += adjoint;
        break;
      case Op::add:
      case Op::subtract:
        to_x += adjoint;
        to_y += node.op == Op::add ? adjoint : -adjoint;
        break;
      case Op::multiply:
        to_x += adjoint * y;
        to_y += adjoint * x;
        break;
      case Op::divide:
        to_x += adjoint / y;
        to_y -= adjoint * values_[id] / y;
        break;
      case Op::power:
        to_x += adjoint * y * apply(Op::power, x, y - 1);
        if (graph_[node.right].op != Op::constant) to_y += adjoint * values_[id] * std::log(x);
        break;
      default:
        to_x += adjoint * functions()[node.which].slope(x);
    }
  }
}

}  // namespace tiltsat
