#include "heuristics/policy.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "problem/errors.hpp"

namespace tiltsat {
namespace {

constexpr std::array kPolicies{
    PolicyKind{.name = "tilted", .make = make_tilted, .independent = true},
    PolicyKind{"steepest", make_steepest},
    PolicyKind{"slides", make_slides},
    // Activity leads from the start, and the gradient's signs are its phases.
    PolicyKind{.name = "sign", .make = make_steepest, .patience = 0},
    PolicyKind{"order", make_order},
    PolicyKind{"coins", make_coins},
    PolicyKind{"uniform", make_uniform},
    PolicyKind{"activity", nullptr},
};

const PolicyKind& find_kind(std::string_view name) {
  for (const PolicyKind& kind : kPolicies)
    if (kind.name == name) return kind;
  throw UsageError{fmt::format("unknown policy '{}'; the branching policies are {}", name,
                               fmt::join(policy_names(), ", "))};
}

}  // namespace

Settings::Settings(std::string_view text) {
  while (!text.empty()) {
    const std::string_view item = text.substr(0, text.find(','));
    text.remove_prefix(std::min(text.size(), item.size() + 1));
    const std::string_view name = item.substr(0, item.find('='));
    const std::string_view number = item.substr(std::min(item.size(), name.size() + 1));
    double value = 0;
    const auto [end, error] = std::from_chars(number.data(), number.data() + number.size(), value);
    if (error != std::errc{} || end != number.data() + number.size() ||
        !(value >= 0 && value <= 1e9))
      throw UsageError{
          fmt::format("expected NAME=NUMBER, from 0 to 1e9, after the policy; found '{}'", item)};
    values_[std::string{name}] = value;
  }
}

double Settings::get(const std::string& name, double otherwise) {
  known_.push_back(name);
  const auto found = values_.find(name);
  return found == values_.end() ? otherwise : found->second;
}

void Settings::check_all_used(std::string_view policy) const {
  for (const auto& [name, value] : values_)
    if (std::ranges::find(known_, name) == known_.end())
      throw UsageError{fmt::format("the policy '{}' has no setting '{}', only {}", policy, name,
                                   fmt::join(known_, ", "))};
}

PolicyChoice::PolicyChoice(std::string_view text)
    : kind_{&find_kind(text.substr(0, text.find(':')))},
      settings_{text.substr(std::min(text.size(), kind_->name.size() + 1))},
      patience_{static_cast<std::uint64_t>(
          settings_.get("patience", static_cast<double>(kind_->patience)))} {
  if (kind_->make != nullptr) kind_->make(settings_);
  settings_.check_all_used(kind_->name);
}

std::unique_ptr<Policy> PolicyChoice::make() const {
  Settings settings = settings_;
  return kind_->make == nullptr ? nullptr : kind_->make(settings);
}

std::vector<std::string> policy_names() {
  std::vector<std::string> names;
  names.reserve(kPolicies.size());
  for (const PolicyKind& kind : kPolicies) names.emplace_back(kind.name);
  return names;
}

float noisy_log_odds(double probability, Random& random) {
  constexpr double kLeast = 1e-6;
  const double share = std::clamp(probability, kLeast, 1 - kLeast);
  const double noise = random.uniform();
  return std::log(static_cast<float>(share * noise / ((1 - share) * (1 - noise))));
}

}  // namespace tiltsat
