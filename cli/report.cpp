#include "cli/report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <numeric>

#include "formats/output/writer.hpp"

namespace tiltsat {
namespace {

void line(std::string_view label, std::string_view value) {
  std::fputs(fmt::format("{:<13}{}\n", label, value).c_str(), stderr);
}

// All targets if there are few, else those furthest off.
void print_targets(const Problem& problem, const SampleResult& result) {
  constexpr std::size_t kMostListed = 12;
  constexpr std::size_t kWorstListed = 3;
  std::vector<std::size_t> listed(problem.targets.size());
  std::iota(listed.begin(), listed.end(), 0);
  const bool abridged = listed.size() > kMostListed;
  if (abridged) {
    std::ranges::partial_sort(
        listed, listed.begin() + kWorstListed, std::greater{}, [&](std::size_t i) {
          return std::abs(result.frequencies[i] - problem.targets[i].probability);
        });
    listed.resize(kWorstListed);
  }
  line("targets", fmt::format("{}, worst error {:.2g}{}", problem.targets.size(),
                              result.worst_error, abridged ? "; furthest off:" : ""));
  for (const std::size_t i : listed)
    line("", fmt::format("{:.4f} for {:.4f}  {}", result.frequencies[i],
                         problem.targets[i].probability, problem.targets[i].name));
}

void print_ending(const Ending& ending) {
  line("status", fmt::format("{}{}{}", status_name(ending.status),
                             ending.detail.empty() ? "" : ": ", ending.detail));
  if (!ending.conflict.empty())
    line("conflict", fmt::format("{}{}", fmt::join(ending.conflict, ", "),
                                 ending.conflict_is_minimal ? "" : " (perhaps not minimal)"));
  if (ending.coins_are_independent == false)
    line("coins", "not independent, as some of their outcomes have no model");
  for (const std::string& note : ending.notes) line("note", note);
}

}  // namespace

double Report::seconds() const {
  return std::chrono::duration<double>{std::chrono::steady_clock::now() - start_}.count();
}

void Report::progress(std::uint64_t models, const std::function<double()>& cost) {
  const double now = seconds();
  if (now < next_progress_) return;
  next_progress_ = now + 0.25;
  progress_shown_ = true;
  std::fputs(fmt::format("\r\033[K{} models, cost {:.3g}, {:.1f} s", models, cost(), now).c_str(),
             stderr);
}

void Report::clear_progress() {
  if (progress_shown_) std::fputs("\r\033[K", stderr);
  progress_shown_ = false;
}

void Report::summary(const Problem& problem, const SampleResult& result) {
  print_ending(result);
  if (!result.conflict.empty())
    line("frequencies", result.nearest ? "the nearest possible" : "the best found");
  const std::uint64_t models = result.drawn_from > 0 ? result.drawn_from : result.size;
  line("models", result.from_lanes > 0
                     ? fmt::format("{} ({} from lanes)", models, result.from_lanes)
                     : std::to_string(models));
  if (result.drawn_from > 0)
    line("draws", fmt::format("{}, with --seed {}", result.size, result.seed));
  if (result.size > 0) {
    line("distribution", result.targets_only ? "approximate; it promises the targets and no more"
                         : result.is_exact   ? "exact"
                                             : "approximate");
    if (problem.cost_terms > 0)
      line("cost", std::isnan(result.cost) ? "undefined" : fmt::format("{:.3g}", result.cost));
    if (!problem.targets.empty()) print_targets(problem, result);
    for (std::size_t i = 0; i < result.evaluations.size(); ++i)
      line(i == 0 ? "values" : "",
           fmt::format("{:.4f} for {}", result.evaluations[i], problem.evaluations.texts[i]));
  }
  line("search", fmt::format("{} conflicts", result.conflicts));
  line("time", fmt::format("{:.3f} s", seconds()));
}

void Report::summary(const InferResult& result) {
  print_ending(result);
  if (result.circuit_size > 0) line("counted", fmt::format("{} nodes", result.circuit_size));
  if (result.sample_size > 0)
    line("estimated",
         fmt::format("{} samples, worth {:.0f}; the heaviest has {:.2g} of the weight",
                     result.sample_size, result.effective_sample_size, result.largest_weight));
  line("time", fmt::format("{:.3f} s", seconds()));
}

void Report::summary(const MaxSatResult& result) {
  if (result.cost) line("cost", std::to_string(*result.cost));
  if (!result.unsatisfiable) line("lower bound", std::to_string(result.lower_bound));
  line("time", fmt::format("{:.3f} s", seconds()));
}

void Report::summary(const Ending& ending) {
  print_ending(ending);
  line("time", fmt::format("{:.3f} s", seconds()));
}

void Report::summary(const SolveResult& result) {
  line("models", fmt::format("{}{}", result.models, result.exhausted ? "" : "+"));
  if (!result.costs.empty()) line("optimization", fmt::format("{}", fmt::join(result.costs, " ")));
  line("search", fmt::format("{} conflicts", result.conflicts));
  line("time", fmt::format("{:.3f} s", seconds()));
}

}  // namespace tiltsat
