#include "sampling/hull/certificate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace tiltsat {

long double Certificate::sum_at(std::span<const Target> targets) const {
  long double sum = 0;
  for (const auto [target, coefficient] : entries)
    sum += static_cast<long double>(coefficient) * targets[target].probability;
  return sum;
}

std::string Certificate::describe(std::span<const Target> targets) const {
  const auto all_are = [&](auto test) {
    return std::ranges::all_of(entries, test, &Entry::coefficient);
  };
  const Weight sign = all_are([](Weight c) { return c < 0; }) ? -1 : 1;
  std::vector<Entry> terms = entries;
  std::ranges::stable_partition(terms,
                                [&](const Entry& entry) { return sign * entry.coefficient > 0; });
  std::string text;
  for (const auto [target, coefficient] : terms) {
    if (!text.empty()) text += sign * coefficient > 0 ? " + " : " - ";
    if (std::abs(coefficient) != 1) text += fmt::format("{} ", std::abs(coefficient));
    text += fmt::format("P({})", targets[target].name);
  }
  const bool plain_sum = all_are([&](Weight c) { return c == sign; });
  const char* const verb = !plain_sum           ? "the targets give"
                           : entries.size() > 1 ? "the targets sum to"
                                                : "the target is";
  return fmt::format("{} {} {}, but {} {:.12g}", text, sign > 0 ? "<=" : ">=", sign * bound, verb,
                     static_cast<double>(sign * sum_at(targets)) + 0.0);
}

bool Tolerance::is_refuted_by(const Certificate& certificate, const Problem& problem) const {
  long double size = 0;
  long double spread = 0;
  for (const auto [target, coefficient] : certificate.entries) {
    const auto magnitude = static_cast<long double>(std::abs(coefficient));
    size += magnitude;
    spread += magnitude * magnitude / problem.targets[target].weight;
  }
  // The margin covers the rounding of decimal targets.
  const long double excess =
      certificate.sum_at(problem.targets) - certificate.bound - 1e-13L * size;
  if (!cost) return excess > per_target * size;
  // By Cauchy-Schwarz, the least cost of making up for the excess.
  return excess > 0 &&
         excess * excess > *cost * spread * static_cast<long double>(problem.cost_terms);
}

}  // namespace tiltsat
