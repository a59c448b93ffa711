#pragma once

#include <cstdint>
#include <map>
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

// The numbers written after a policy's name, as in `tilted:gain=0.5,patience=10`.
class Settings {
 public:
  // Throws UsageError.
  explicit Settings(std::string_view text);

  double get(const std::string& name, double otherwise);
  // Throws UsageError for a number that nobody has asked for.
  void check_all_used(std::string_view policy) const;

 private:
  std::map<std::string, double> values_;
  std::vector<std::string> known_;
};

// A ranking that has caused this many conflicts in one model is working against the search.
inline constexpr std::uint64_t kUsualPatience = 30;

struct PolicyKind {
  std::string_view name;
  std::unique_ptr<Policy> (*make)(Settings& settings);  // Null leaves all to the solver.
  std::uint64_t patience = kUsualPatience;              // As in Branching.
  // It draws unconnected atoms independently and corrects their counts, as lanes do, so lanes may
  // stand in for it.
  bool independent = false;
};

// A kind of policy with its settings.
class PolicyChoice {
 public:
  // Throws UsageError for an unknown name or setting.
  explicit PolicyChoice(std::string_view text);

  std::unique_ptr<Policy> make() const;
  std::uint64_t patience() const { return patience_; }
  bool is_independent() const { return kind_->independent; }

 private:
  const PolicyKind* kind_;
  Settings settings_;
  std::uint64_t patience_;
};

std::vector<std::string> policy_names();

// The log-odds of `probability` plus logistic noise, which is positive with that probability.
float noisy_log_odds(double probability, Random& random);

std::unique_ptr<Policy> make_coins(Settings& settings);
std::unique_ptr<Policy> make_order(Settings& settings);
std::unique_ptr<Policy> make_slides(Settings& settings);
std::unique_ptr<Policy> make_steepest(Settings& settings);
std::unique_ptr<Policy> make_tilted(Settings& settings);
std::unique_ptr<Policy> make_uniform(Settings& settings);

}  // namespace tiltsat
