// The order of `steepest` with random signs, which shows what the order is worth on its own.

#include "heuristics/policy.hpp"

namespace tiltsat {
namespace {

class Order final : public Policy {
 public:
  explicit Order(Settings& settings) : steepest_{make_steepest(settings)} {}

  void score(const Feedback& feedback, Random& random, std::span<float> scores) override {
    steepest_->score(feedback, random, scores);
    for (float& score : scores) score = random.coin() ? score : -score;
  }

 private:
  std::unique_ptr<Policy> steepest_;
};

}  // namespace

std::unique_ptr<Policy> make_order(Settings& settings) { return std::make_unique<Order>(settings); }

}  // namespace tiltsat
