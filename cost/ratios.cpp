#include "cost/ratios.hpp"

#include <algorithm>
#include <cmath>

#include "cost/squares.hpp"

namespace tiltsat {
namespace {

void add_multiple(Affine& sum, const Affine& added, double factor) {
  for (const auto& [frequency, slope] : added.slopes)
    sum.slopes.emplace_back(frequency, factor * slope);
  sum.offset += factor * added.offset;
}

bool is_whole(const Ratio& ratio) { return ratio.denominator.slopes.empty(); }
bool is_constant(const Ratio& ratio) { return is_whole(ratio) && ratio.numerator.slopes.empty(); }

std::optional<Ratio> scaled(Ratio ratio, double factor) {
  if (!std::isfinite(factor)) return std::nullopt;
  add_multiple(ratio.numerator, std::exchange(ratio.numerator, {}), factor);
  return ratio;
}

std::optional<Ratio> combine(Op op, Ratio left, Ratio right) {
  if (op == Op::multiply && is_constant(left)) std::swap(left, right);
  if ((op == Op::multiply || op == Op::divide) && is_constant(right))
    return scaled(std::move(left), apply(op, 1, right.numerator.offset));
  if (op == Op::divide && is_whole(left) && is_whole(right))
    return Ratio{std::move(left.numerator), std::move(right.numerator)};
  if (op != Op::add && op != Op::subtract) return std::nullopt;

  const auto expand = [](Ratio& constant, const Affine& denominator) {
    add_multiple(constant.numerator, denominator, std::exchange(constant.numerator.offset, 0));
    constant.denominator = denominator;
  };
  if (is_constant(left)) expand(left, right.denominator);
  if (is_constant(right)) expand(right, left.denominator);
  if (left.denominator != right.denominator) return std::nullopt;
  add_multiple(left.numerator, right.numerator, op == Op::add ? 1 : -1);
  return left;
}

}  // namespace

std::optional<std::vector<std::vector<Ratio>>> as_squared_ratios(const ExpressionGraph& graph,
                                                                 std::span<const NodeId> terms) {
  std::vector<std::vector<Product>> products;
  std::vector<bool> is_factor(graph.size());
  for (const NodeId term : terms) {
    auto summands = as_products(graph, term);
    if (!summands) return std::nullopt;
    for (const Product& product : *summands) is_factor[index(product.left)] = true;
    products.push_back(std::move(*summands));
  }

  // Each node has one user, which takes its value over.
  std::vector<std::optional<Ratio>> values(graph.size());
  for (std::uint32_t id = 0; id < graph.size(); ++id) {
    const ExpressionGraph::Node& node = graph[NodeId{id}];
    auto& left = values[index(node.left)];
    auto& right = values[index(node.right)];
    if (node.op == Op::constant) {
      values[id] = Ratio{{{}, node.value}};
    } else if (node.op == Op::frequency) {
      values[id] = Ratio{{{{node.which, 1}}}};
    } else if (node.op != Op::function && left && right && !is_factor[index(node.left)]) {
      values[id] = combine(node.op, std::move(*left), std::move(*right));
    }
  }

  std::vector<std::vector<Ratio>> result;
  for (const std::vector<Product>& summands : products) {
    std::vector<Ratio>& ratios = result.emplace_back();
    for (const auto [left, right, factor] : summands) {
      if (!(factor > 0) || !values[index(left)] || values[index(left)] != values[index(right)])
        return std::nullopt;
      ratios.push_back(*values[index(left)]);
    }
  }
  return result;
}

}  // namespace tiltsat
