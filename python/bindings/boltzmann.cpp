#include "python/bindings/arrays.hpp"
#include "relaxations/boltzmann/classifier.hpp"

namespace tiltsat::python {
namespace {

using Reals = Array<const double>;

nb::tuple encode_formulas(const std::vector<std::string>& variables,
                          const std::vector<std::string>& texts) {
  const Formulas formulas = read_formulas(texts, variables);
  nb::list names;
  for (std::uint32_t i = 0; i < formulas.atoms().size(); ++i)
    names.append(to_text(formulas.atoms().name(i)));
  return nb::make_tuple(encode(formulas, 1), names);
}

Network with_confidences(Network network, const Reals& confidences) {
  std::ranges::copy(entries(confidences, network.confidences.size()), network.confidences.begin());
  return network;
}

std::vector<std::vector<std::int64_t>> terms_of(const Network& network) {
  std::vector<std::vector<std::int64_t>> terms(network.unit_count());
  for (const auto& [lit, begin, end] : network.runs)
    for (std::uint32_t unit = begin; unit < end; ++unit)
      terms[unit].push_back((lit.negated() ? -1 : 1) * (std::int64_t{index(lit.var())} + 1));
  return terms;
}

// Calls `visit` with the number of each row, once the probe is there.
template <class Visit>
void probe_rows(const Network& network, const Reals& points, Visit visit) {
  const auto all = entries(points, points.shape(0) * network.variables);
  const nb::gil_scoped_release released;
  Probe probe{network};
  for (std::size_t row = 0; row < points.shape(0); ++row) {
    probe.move_to(all.subspan(row * network.variables, network.variables));
    visit(probe, row);
  }
}

auto energies(const Network& network, const Reals& points, bool free) {
  std::vector<double> values(points.shape(0));
  probe_rows(network, points, [&](const Probe& probe, std::size_t row) {
    values[row] = free ? probe.free_energy() : probe.least_energy();
  });
  return to_numpy(std::move(values));
}

auto are_models(const Network& network, const Reals& points) {
  std::vector<std::uint8_t> verdicts(points.shape(0));
  probe_rows(network, points,
             [&](const Probe& probe, std::size_t row) { verdicts[row] = probe.is_model(); });
  return to_numpy(std::move(verdicts));
}

auto slopes(const Network& network, const Reals& points, const Reals& row_scales) {
  const auto scales = entries(row_scales, points.shape(0));
  std::vector<double> by_variable(points.size());
  std::vector<double> by_confidence(network.confidences.size());
  probe_rows(network, points, [&](Probe& probe, std::size_t row) {
    probe.add_slopes(scales[row],
                     std::span{by_variable}.subspan(row * network.variables, network.variables),
                     by_confidence);
  });
  return std::pair{to_numpy(std::move(by_variable)), to_numpy(std::move(by_confidence))};
}

auto run_gibbs(const Network& network, const Reals& clamped, std::uint64_t samples,
               std::uint64_t chains, std::uint64_t burn_in, std::uint64_t seed) {
  Interrupt interrupt;
  return to_numpy(run_released(interrupt, {}, [&] {
    return gibbs_sample(network, entries(clamped, network.variables),
                        {samples, chains, burn_in, seed, &interrupt});
  }));
}

auto run_annealing(const Network& network, const Reals& clamped, std::uint64_t sweeps,
                   std::uint64_t seed, std::optional<double> time_limit) {
  Interrupt interrupt;
  return to_numpy(run_released(interrupt, time_limit, [&] {
    DualAnnealing annealing{network, entries(clamped, network.variables), seed, interrupt};
    return annealing.minimize(sweeps);
  }));
}

void bind_classifier(nb::module_& module) {
  nb::class_<Classifier>(module, "Classifier")
      .def(
          "__init__",
          [](Classifier* self, const Network& rules, const Reals& examples, std::size_t classes,
             std::size_t free_units) {
            const std::size_t features = rules.variables - 1 - classes;
            new (self) Classifier{rules, entries(examples, examples.shape(0) * features), features,
                                  classes, free_units};
          },
          nb::keep_alive<1, 2>())
      .def("log_probabilities",
           [](Classifier& self, const Reals& parameters) {
             return to_numpy(self.log_probabilities(entries(parameters, self.parameter_count())));
           })
      .def("train",
           [](Classifier& self, const std::vector<std::uint32_t>& labels, std::uint64_t epochs,
              std::uint64_t batch, double rate, double decay, std::uint64_t seed) {
             Interrupt interrupt;
             return to_numpy(run_released(interrupt, {}, [&] {
               return self.train(labels, {epochs, batch, rate, decay, seed, &interrupt});
             }));
           });
}

}  // namespace

void bind_boltzmann(nb::module_& module) {
  nb::class_<Network>(module, "Network")
      .def("confidences", [](const Network& network) { return to_numpy(network.confidences); })
      .def("with_confidences", with_confidences)
      .def("terms", terms_of)
      .def("formula_of", [](const Network& network) { return to_numpy(network.formula_of); })
      .def("energies", energies)
      .def("are_models", are_models)
      .def("slopes", slopes)
      .def("sample", run_gibbs)
      .def("minimize", run_annealing);
  module.def("encode_formulas", encode_formulas);
  module.def("encode_cnf", [](const WeightedCnf& cnf) { return encode(cnf, 1); });
  bind_classifier(module);
}

}  // namespace tiltsat::python
