#include "tests/support/harness.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "problem/errors.hpp"

namespace tiltsat::test {

void Collector::write(const ModelRows& rows, std::span<const double> weights) {
  probabilities.insert(probabilities.end(), weights.begin(), weights.end());
  for (std::size_t row = 0; row < rows.size(); ++row) {
    std::vector<std::string> atoms;
    for_each_set_bit(rows[row], [&](std::size_t i) { atoms.emplace_back(problem_.shown.name(i)); });
    answers.push_back(join_sorted(std::move(atoms)));
  }
}

Answer join_sorted(std::vector<std::string> atoms) {
  std::ranges::sort(atoms);
  return fmt::format("{}", fmt::join(atoms, " "));
}

Problem parse(std::string text, const LoadOptions& options) {
  const Source source{"input", std::move(text)};
  return load({&source, 1}, options);
}

std::string error_of(std::string text, const LoadOptions& options) {
  try {
    return parse(std::move(text), options).sampling_refusal.value_or("");
  } catch (const InputError& error) {
    return error.what();
  }
}

std::vector<Answer> enumerate(const Problem& problem, SolveOptions options) {
  Collector collector{problem};
  options.models = 0;
  solve(problem, options, collector);
  std::ranges::sort(collector.answers);
  return collector.answers;
}

double Sample::share(std::initializer_list<std::string_view> atoms) const {
  const auto holds_all = [&](const Answer& answer) {
    const std::string padded = fmt::format(" {} ", answer);
    return std::ranges::all_of(
        atoms, [&](std::string_view atom) { return padded.contains(fmt::format(" {} ", atom)); });
  };
  double mass = 0;
  for (std::size_t i = 0; i < probabilities.size(); ++i)
    mass += holds_all(answers[i]) ? probabilities[i] : 0;
  if (!probabilities.empty()) return mass;
  return static_cast<double>(std::ranges::count_if(answers, holds_all)) /
         static_cast<double>(answers.size());
}

Sample draw(const Problem& problem, const SampleOptions& options) {
  Collector collector{problem};
  SampleResult result = sample(problem, options, collector);
  return {std::move(result), std::move(collector.answers), std::move(collector.probabilities)};
}

double probability(const Problem& problem) {
  const InferResult result = infer(problem);
  const bool is_clean =
      result.status == Status::done && result.queries.size() == 1 && result.queries[0].exact;
  return is_clean ? result.queries[0].probability : NAN;
}

std::uint64_t rounds(std::uint64_t usual) {
  const char* const wanted = std::getenv("TILTSAT_ROUNDS");  // NOLINT(concurrency-mt-unsafe)
  return wanted == nullptr ? usual : std::max<std::uint64_t>(usual, std::stoull(wanted));
}

}  // namespace tiltsat::test
