#include "cost/squares.hpp"

#include <cmath>
#include <utility>

namespace tiltsat {
namespace {

struct Scaled {
  NodeId node;
  double factor;
};

// Splits a constant factor or divisor off a node.
std::optional<Scaled> split_factor(const ExpressionGraph& graph,
                                   const ExpressionGraph::Node& node) {
  if (node.op != Op::multiply && node.op != Op::divide) return std::nullopt;
  if (const auto right = graph.constant_value(node.right))
    return Scaled{node.left, apply(node.op, 1, *right)};
  const auto left = graph.constant_value(node.left);
  if (left && node.op == Op::multiply) return Scaled{node.right, *left};
  return std::nullopt;
}

// slope · frequency + offset
struct Line {
  std::uint32_t frequency = 0;
  double slope = 1;
  double offset = 0;
  bool operator==(const Line&) const = default;
};

std::optional<Line> as_line(const ExpressionGraph& graph, NodeId id) {
  Line line;
  while (graph[id].op != Op::frequency) {
    const ExpressionGraph::Node& node = graph[id];
    if (const auto scaled = split_factor(graph, node)) {
      line.slope *= scaled->factor;
      id = scaled->node;
      continue;
    }
    if (node.op != Op::add && node.op != Op::subtract) return std::nullopt;
    const double sign = node.op == Op::add ? 1 : -1;
    if (const auto right = graph.constant_value(node.right)) {
      line.offset += line.slope * sign * *right;
      id = node.left;
    } else if (const auto left = graph.constant_value(node.left)) {
      line.offset += line.slope * *left;
      line.slope *= sign;
      id = node.right;
    } else {
      return std::nullopt;
    }
  }
  line.frequency = graph[id].which;
  return line;
}

}  // namespace

std::optional<std::vector<Product>> as_products(const ExpressionGraph& graph, NodeId term) {
  std::vector<Product> products;
  std::vector<Scaled> summands{{term, 1}};
  while (!summands.empty()) {
    const auto [id, factor] = summands.back();
    summands.pop_back();
    const ExpressionGraph::Node& node = graph[id];
    if (node.op == Op::add) {
      summands.push_back({node.right, factor});
      summands.push_back({node.left, factor});
    } else if (const auto scaled = split_factor(graph, node)) {
      summands.push_back({scaled->node, factor * scaled->factor});
    } else if (node.op == Op::power && graph.constant_value(node.right) == 2.0) {
      products.push_back({node.left, node.left, factor});
    } else if (node.op == Op::multiply) {
      products.push_back({node.left, node.right, factor});
    } else {
      return std::nullopt;
    }
  }
  return products;
}

std::optional<std::vector<SquaredError>> as_squared_errors(const ExpressionGraph& graph,
                                                           NodeId term) {
  const auto products = as_products(graph, term);
  if (!products) return std::nullopt;
  std::vector<SquaredError> errors;
  for (const auto [left, right, factor] : *products) {
    const auto line = as_line(graph, left);
    if (!line || line != as_line(graph, right)) return std::nullopt;
    const double weight = factor * line->slope * line->slope;
    const double target = -line->offset / line->slope + 0.0;  // Adding 0 turns −0 into 0.
    if (!(weight > 0) || !std::isfinite(weight) || !std::isfinite(target)) return std::nullopt;
    errors.push_back({line->frequency, target, weight});
  }
  return errors;
}

}  // namespace tiltsat
