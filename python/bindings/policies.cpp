#include <fmt/format.h>

#include "formats/output/ablation.hpp"
#include "python/bindings/support.hpp"
#include "sampling/guide.hpp"
#include "sampling/sampler.hpp"

namespace tiltsat::python {
namespace {

using Point = std::tuple<std::uint64_t, double, std::uint64_t, double, double, std::uint64_t>;
using Run = std::tuple<std::string, std::string, std::uint64_t, bool, std::vector<Point>>;

nb::dict run_ablate(const std::vector<std::pair<std::string, nb::handle>>& problems,
                    std::vector<std::string> policies, std::uint32_t seeds, std::uint64_t seed,
                    double threshold, std::uint64_t models, bool lanes, std::uint32_t threads,
                    bool ignore_minimize, std::optional<double> time_limit) {
  std::vector<NamedProblem> named;
  named.reserve(problems.size());
  for (const auto& [name, problem] : problems)
    named.push_back({name, nb::cast<const Problem*>(problem)});
  Interrupt interrupt;
  const AblateOptions options{{threshold, models, lanes, ignore_minimize, &interrupt},
                              std::move(policies),
                              seeds,
                              seed,
                              threads};
  const AblateResult result =
      run_released(interrupt, time_limit, [&] { return ablate(named, options); });

  std::vector<Run> runs;
  for (const AblationRun& run : result.runs) {
    std::vector<Point> trace;
    trace.reserve(run.trace.size());
    for (const TracePoint& p : run.trace)
      trace.emplace_back(p.models, p.seconds, p.conflicts, p.cost, p.worst_error, p.distinct);
    runs.emplace_back(run.file, run.policy, run.seed, run.reached, std::move(trace));
  }
  nb::dict fields = describe(result);
  fields["runs"] = runs;
  return fields;
}

nb::tuple tabulate(const std::vector<Run>& given) {
  std::vector<AblationRun> runs;
  for (const auto& [file, policy, seed, reached, trace] : given) {
    runs.push_back({file, policy, seed, reached});
    for (const auto& [models, seconds, conflicts, cost, worst_error, distinct] : trace)
      runs.back().trace.push_back({models, seconds, conflicts, cost, worst_error, distinct});
  }
  nb::list rows;
  for (const AblationRow& row : summarize(runs)) {
    for (std::size_t i = 0; i < row.figures.size(); ++i) {
      const auto [lower, median, upper] = row.figures[i];
      rows.append(nb::make_tuple(row.file, row.policy, row.runs, row.reached,
                                 to_text(TracePoint::kNames[i]), lower, median, upper));
    }
  }
  return nb::make_tuple(rows, ablation_table(runs));
}

// Targets on atoms 1, 2, …, which belong to a solver that Python drives.
class OuterGuide {
 public:
  OuterGuide(const std::vector<double>& targets, const std::string& policy, std::uint64_t seed,
             std::optional<std::uint64_t> models, std::optional<double> threshold)
      : problem_{problem_of(targets)},
        task_{problem_},
        policy_{policy},
        guide_{task_, policy_, seed},
        rule_{task_, models, threshold} {
    check_stop_rule(models, threshold);
    rule_.stop_doubting();
  }

  std::vector<int> rank() {
    std::vector<int> ranked;
    for (const Lit lit : guide_.rank(rule_.horizon()))
      ranked.push_back(static_cast<int>(index(lit.var())) * (lit.negated() ? -1 : 1));
    return ranked;
  }

  // How the sample ends with this model, if it does.
  std::optional<nb::dict> record(const std::vector<bool>& values) {
    guide_.record([&](Lit lit) { return values.at(index(lit.var()) - 1); });
    const Verdict verdict = rule_.judge(guide_.tally());
    if (verdict == Verdict::go_on) return std::nullopt;
    Ending ending;
    report_verdict(verdict, ending);
    return describe(ending);
  }

  std::vector<double> frequencies() const { return guide_.tally().frequencies(); }
  std::uint64_t patience() const { return policy_.patience(); }

 private:
  static Problem problem_of(const std::vector<double>& targets) {
    Problem problem;
    problem.program.add_free_atoms(static_cast<std::uint32_t>(targets.size()));
    for (std::uint32_t i = 0; i < targets.size(); ++i) {
      if (!(targets[i] >= 0 && targets[i] <= 1))
        throw UsageError{fmt::format("{} is not a probability between 0 and 1", targets[i])};
      problem.add_target({"", Lit{Var{i + 1}}, targets[i]});
    }
    return problem;
  }

  Problem problem_;
  Task task_;
  PolicyChoice policy_;
  Guide guide_;
  StopRule rule_;
};

}  // namespace

void bind_policies(nb::module_& module) {
  module.def("ablate", run_ablate);
  module.def("tabulate", tabulate);
  nb::class_<OuterGuide>(module, "Guide")
      .def(nb::init<const std::vector<double>&, const std::string&, std::uint64_t,
                    std::optional<std::uint64_t>, std::optional<double>>())
      .def("rank", &OuterGuide::rank)
      .def("record", &OuterGuide::record)
      .def("frequencies", &OuterGuide::frequencies)
      .def("patience", &OuterGuide::patience);
}

}  // namespace tiltsat::python
