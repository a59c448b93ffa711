// A random order with random signs, which ignores the targets.

#include "heuristics/policy.hpp"

namespace tiltsat {
namespace {

class Uniform final : public Policy {
 public:
  void score(const Feedback& /*feedback*/, Random& random, std::span<float> scores) override {
    for (float& score : scores) score = random.coin() ? 1 : -1;
  }
};

}  // namespace

std::unique_ptr<Policy> make_uniform(Settings& /*settings*/) { return std::make_unique<Uniform>(); }

}  // namespace tiltsat
