#include "heuristics/policy.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "problem/errors.hpp"

namespace tiltsat {
namespace {

constexpr std::array kPolicies{
    PolicyKind{"tilted", make_tilted, true},
    PolicyKind{"steepest", make_steepest, false},
};

}  // namespace

std::vector<std::string> policy_names() {
  std::vector<std::string> names;
  names.reserve(kPolicies.size());
  for (const PolicyKind& kind : kPolicies) names.emplace_back(kind.name);
  return names;
}

const PolicyKind& find_policy(std::string_view name) {
  for (const PolicyKind& kind : kPolicies)
    if (kind.name == name) return kind;
  throw UsageError{
      fmt::format("unknown policy '{}'; choose from {}", name, fmt::join(policy_names(), ", "))};
}

}  // namespace tiltsat
