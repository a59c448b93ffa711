#include "inference/draw/simulation.hpp"

#include "inference/estimate/proposal.hpp"
#include "solver/lanes/lanes.hpp"

namespace tiltsat {
namespace {

struct Recipe {
  LanePlan plan;
  std::vector<double> chances;
};

class Simulation final : public ModelSource {
 public:
  Simulation(std::shared_ptr<const Recipe> recipe, const Task& task, Random random)
      : recipe_{std::move(recipe)},
        task_{task},
        lanes_{recipe_->plan, random.bits()},
        phases_(recipe_->chances.size()) {
    for (double& phase : phases_) phase = random.uniform();
  }

  bool draw(std::uint32_t count, ModelRows& rows, Tally& tally) override {
    lanes_.draw(count, recipe_->chances, phases_);
    deliver_batch(lanes_, task_, rows, tally);
    return true;
  }

 private:
  std::shared_ptr<const Recipe> recipe_;
  const Task& task_;
  Lanes lanes_;
  std::vector<double> phases_;
};

}  // namespace

Sources simulation_of(const Space& space) {
  const auto recipe = std::make_shared<Recipe>();
  std::vector<Lit> stratified;
  stratified.reserve(space.task.parameters.size());
  for (const Lit lit : space.task.parameters) stratified.emplace_back(lit.var());
  recipe->plan = outline_plan(space.theory, space.definitions, stratified);
  Coach{space.definitions, *space.solver}.update(recipe->plan);
  recipe->chances = own_chances(recipe->plan, space.definitions, space, space.prior);
  const auto make = [recipe, &space](std::uint64_t seed) {
    return std::make_unique<Simulation>(recipe, space.task, Random{seed});
  };
  return {make, recipe->plan.work()};
}

}  // namespace tiltsat
