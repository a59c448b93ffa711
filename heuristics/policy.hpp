#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "solver/random.hpp"

namespace tiltsat {

// Where the sample stands. The spans have one entry per parameter.
struct Feedback {
  std::span<const double> rates;     // The frequencies to reach.
  std::span<const double> weights;   // How much their squared errors count.
  std::span<const double> deficits;  // N·rate − count, after N models.
  double remaining;                  // Models until the frequencies are next judged; at least 1.
};

// Chooses how to branch for the next model. The solver decides parameters by falling size of their
// scores, true where the score is positive. Each thread has a policy of its own.
class Policy {
 public:
  virtual ~Policy() = default;
  virtual void score(const Feedback& feedback, Random& random, std::span<float> scores) = 0;
};

struct PolicyKind {
  std::string_view name;
  std::unique_ptr<Policy> (*make)();
  // It draws unconnected atoms independently, as lanes do, so lanes may stand in for it.
  bool independent;
};

std::unique_ptr<Policy> make_steepest();
std::unique_ptr<Policy> make_tilted();

std::vector<std::string> policy_names();
// Throws UsageError for an unknown name.
const PolicyKind& find_policy(std::string_view name);

}  // namespace tiltsat
