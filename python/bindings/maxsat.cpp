#include "formats/output/maxsat.hpp"
#include "python/bindings/arrays.hpp"

namespace tiltsat::python {
namespace {

nb::dict run_maxsat(const WeightedCnf& cnf, const std::string& method, std::uint64_t seed,
                    std::optional<double> time_limit) {
  Interrupt interrupt;
  const MaxSatOptions options{.method = choose("method", kMaxSatMethods, method),
                              .seed = seed,
                              .until_interrupted = time_limit.has_value(),
                              .interrupt = &interrupt};
  const MaxSatResult result =
      run_released(interrupt, time_limit, [&] { return maxsat(cnf, options); });
  nb::dict fields;
  fields["status"] = to_text(status_name(status_of(result)));
  fields["cost"] = result.cost;
  fields["lower_bound"] = result.lower_bound;
  fields["values"] = to_numpy<std::uint8_t>({result.values.begin(), result.values.end()});
  return fields;
}

}  // namespace

void bind_maxsat(nb::module_& module) {
  nb::class_<WeightedCnf>(module, "WeightedCnf")
      .def("variables", &WeightedCnf::variables)
      .def("warnings", [](const WeightedCnf& cnf) { return to_texts(cnf.warnings); });
  module.def("read_wcnf", [](const NamedBytes& text) {
    Interrupt unused;
    return run_released(unused, {}, [source = to_source(text)] { return read_wcnf(source); });
  });
  module.def("maxsat", run_maxsat);
}

}  // namespace tiltsat::python
