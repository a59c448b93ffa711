#include "inference/draw/descent.hpp"

#include <algorithm>
#include <cmath>

#include "solver/lanes/dice.hpp"

namespace tiltsat {
namespace {

using Id = Circuit::Id;

// A circuit cut down to what a draw needs, parents first.
struct Routes {
  std::vector<double> chances;  // Per node, of its first branch.
  // Two rows per node: where its branches send their lanes. A target is a variable that becomes
  // true or, from the number of variables on, a node.
  Ragged<std::uint32_t> targets;
  std::uint32_t var_count = 0;
  double expected_work = 0;
};

Routes routes_of(Measure& measure) {
  const Circuit& circuit = measure.circuit();
  Routes routes;
  routes.var_count = static_cast<std::uint32_t>(measure.literal_count() / 2);
  const auto target_of = [&](Id node) { return routes.var_count + circuit.size() - 1 - node; };
  std::vector<double> flows(circuit.size());
  flows.back() = 1;
  std::vector<std::uint32_t> targets;
  for (Id node = circuit.size(); node-- > 0;) {
    const auto branches = circuit.branches(node);
    routes.chances.push_back(measure.chances()[branches.front()]);
    routes.expected_work -= 25 * std::expm1(-flows[node] * kLaneCount);
    for (const Id b : branches) {
      const double flow = flows[node] * measure.chances()[b];
      targets.clear();
      for (const Lit lit : circuit.lits(b))
        if (!lit.negated()) targets.push_back(index(lit.var()));
      for (const Id child : circuit.children(b)) {
        targets.push_back(target_of(child));
        flows[child] += flow;
      }
      routes.targets.push(targets);
      routes.expected_work -=
          2 * static_cast<double>(targets.size()) * std::expm1(-flow * kLaneCount);
    }
    if (branches.size() == 1) routes.targets.push({});
  }
  return routes;
}

class Descent final : public ModelSource, private Batch {
 public:
  Descent(std::shared_ptr<const Routes> routes, const Task& task, bool stratified,
          std::uint64_t seed)
      : Batch{routes->var_count + static_cast<std::uint32_t>(routes->chances.size()),
              widest_vectors()},
        routes_{std::move(routes)},
        task_{task},
        dice_{seed},
        reached_(values_.size() / 64 + 1),
        phases_(stratified ? routes_->chances.size() : 0) {
    for (double& phase : phases_) phase = dice_.scalar().uniform();
  }

  bool draw(std::uint32_t count, ModelRows& rows, Tally& tally) override {
    const std::uint32_t root = routes_->var_count;
    std::fill_n(values_.begin(), root, Mask{});
    values_[Var{root}] = alive_ = Mask::first(count);
    std::ranges::fill(reached_, 0);
    reached_[root / 64] = std::uint64_t{1} << root % 64;
    dispatch(vectors_, [&]<class P>() {
      for (std::size_t word = root / 64; word < reached_.size(); ++word) {
        while (reached_[word] != 0) {
          const std::size_t target =
              64 * word + static_cast<std::size_t>(std::countr_zero(reached_[word]));
          reached_[word] &= reached_[word] - 1;
          if (target >= root) deal<P>(target - root);
        }
      }
    });
    deliver_batch(*this, task_, rows, tally);
    return true;
  }

 private:
  template <class P>
  void deal(std::size_t node) {
    Mask* const masks = values_.data();
    const P lanes = std::exchange(masks[routes_->var_count + node], Mask{});
    const double chance = routes_->chances[node];
    const P first = phases_.empty() ? dice_.each(lanes, chance)
                                    : dice_.stratified(lanes, chance, phases_[node]);
    const auto send = [&](const P& some, std::size_t row) {
      if (!some.any()) return;
      for (const std::uint32_t target : routes_->targets[row]) {
        (some | masks[target]).store(masks[target]);
        reached_[target / 64] |= std::uint64_t{1} << target % 64;
      }
    };
    send(first, 2 * node);
    send(lanes ^ first, 2 * node + 1);
  }

  std::shared_ptr<const Routes> routes_;
  const Task& task_;
  Dice dice_;
  std::vector<std::uint64_t> reached_;  // One bit per target.
  std::vector<double> phases_;
};

}  // namespace

Sources descent_of(Measure& measure, const Task& task, bool stratified) {
  const auto routes = std::make_shared<const Routes>(routes_of(measure));
  const auto make = [routes, &task, stratified](std::uint64_t seed) {
    return std::make_unique<Descent>(routes, task, stratified, seed);
  };
  return {make, static_cast<std::uint64_t>(routes->expected_work) + routes->var_count +
                    routes->chances.size() / 64};
}

}  // namespace tiltsat
