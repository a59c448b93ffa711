#include "formats/output/writer.hpp"
#include "python/bindings/models.hpp"
#include "sampling/sampler.hpp"

namespace tiltsat::python {
namespace {

using Count = std::optional<std::uint64_t>;
using Real = std::optional<double>;

nb::dict figures_of(const SampleResult& result) {
  nb::dict fields;
  fields["cost"] = result.cost;
  fields["frequencies"] = result.frequencies;
  fields["values"] = result.evaluations;
  fields["counted"] = result.counted;
  return fields;
}

nb::dict run_sample(const Problem& problem, Count models, Real threshold, bool lottery, Count draws,
                    const std::string& policy, const std::string& lanes, std::uint64_t seed,
                    std::uint32_t threads, bool ignore_minimize, Real time_limit,
                    Interrupt& interrupt, std::size_t batch, nb::handle receiver) {
  const SampleOptions options{
      models, threshold, lottery,         draws,     policy, choose("lanes", kLaneUses, lanes),
      seed,   threads,   ignore_minimize, &interrupt};
  PackedModels sink{problem, batch, receiver};
  sink.expect(models.value_or(0));
  const SampleResult result =
      run_released(interrupt, time_limit, [&] { return sample(problem, options, sink); });
  nb::dict fields = describe(result);
  fields.update(figures_of(result));
  fields["packed"] = sink.take();
  fields["weights"] = sink.probabilities;
  fields["size"] = result.size;
  fields["distribution"] = result.is_exact ? "exact" : "approximate";
  fields["targets_only"] = result.targets_only;
  return fields;
}

nb::dict recount(const Problem& problem, const std::vector<double>& counted, std::uint64_t size) {
  Interrupt unused;
  return figures_of(run_released(unused, {}, [&] {
    const Task task{problem};
    if (counted.size() != task.counted.size())
      throw UsageError{"these shards are of another problem"};
    SampleResult result;
    result.size = size;
    summarize(problem, task, counted, result);
    return result;
  }));
}

nb::dict run_infer(const Problem& problem, const std::string& method, double tolerance, bool bounds,
                   std::uint64_t seed, std::uint32_t threads, bool ignore_minimize,
                   Real time_limit) {
  Interrupt interrupt;
  const InferOptions options{choose("method", kMethods, method),
                             tolerance,
                             bounds,
                             seed,
                             threads,
                             ignore_minimize,
                             &interrupt};
  const InferResult result =
      run_released(interrupt, time_limit, [&] { return infer(problem, options); });
  nb::list queries;
  for (const QueryResult& query : result.queries) {
    const Real lower = query.bounds ? Real{query.bounds->first} : std::nullopt;
    const Real upper = query.bounds ? Real{query.bounds->second} : std::nullopt;
    queries.append(nb::make_tuple(to_text(query.query), query.probability, query.exact, query.error,
                                  lower, upper));
  }
  nb::dict fields = describe(result);
  fields["queries"] = queries;
  fields["sample_size"] = result.sample_size;
  fields["effective_sample_size"] = result.effective_sample_size;
  return fields;
}

nb::dict run_solve(const Problem& problem, Count models, bool project,
                   const std::optional<std::string>& proof_path, bool ignore_minimize,
                   Real time_limit) {
  Interrupt interrupt;
  SolveOptions options{models, project, ignore_minimize, {.interrupt = &interrupt}};
  PackedModels sink{problem};
  const SolveResult result = run_released(interrupt, time_limit, [&] {
    return proof_path ? solve_with_proof(problem, options, sink, *proof_path)
                      : solve(problem, options, sink);
  });
  nb::dict fields;
  fields["status"] = to_text(status_name(result.status));
  fields["packed"] = sink.take();
  fields["exhausted"] = result.exhausted;
  fields["optimization"] = result.costs;
  return fields;
}

}  // namespace

void bind_commands(nb::module_& module) {
  module.def("sample", run_sample);
  module.def("recount", recount);
  module.def("infer", run_infer);
  module.def("solve", run_solve);
  module.def("reify", [](const Problem& problem, std::uint64_t models, bool ignore_minimize) {
    Interrupt unused;
    return to_text(
        run_released(unused, {}, [&] { return reify(problem, models, ignore_minimize); }));
  });
}

}  // namespace tiltsat::python
