#include "python/bindings/arrays.hpp"
#include "relaxations/satnet/mixing.hpp"
#include "relaxations/satnet/rules.hpp"

namespace tiltsat::python {
namespace {

using Settings = std::tuple<std::uint32_t, double, double, double, std::uint64_t, std::uint32_t>;
using Rules = std::vector<std::pair<std::vector<std::int64_t>, std::uint32_t>>;

// In the order of MixingBatch.
template <class Real>
using Arrays = std::tuple<Array<const Real>, Array<const Real>, Array<const bool>, Array<Real>,
                          Array<Real>, Array<Real>, Array<std::uint32_t>>;

template <class Real, class Pass>
void mix(const Arrays<Real>& arrays, const Settings& settings, Pass pass) {
  const auto& [matrix, inputs, given, outputs, vectors, pulls, sweeps] = arrays;
  const std::size_t count = vectors.shape(0);
  const std::size_t variables = vectors.shape(1);
  const std::size_t visible = inputs.shape(1);
  const MixingBatch<Real> batch{variables,
                                visible,
                                vectors.shape(2),
                                entries(matrix, variables * variables),
                                entries(inputs, count * visible),
                                entries(given, count * visible),
                                entries(outputs, count * visible),
                                entries(vectors, vectors.size()),
                                entries(pulls, count * variables),
                                entries(sweeps, count)};
  Interrupt interrupt;
  MixingOptions options{.interrupt = &interrupt};
  std::tie(options.sweeps, options.tolerance, options.overshoot, options.damping, options.seed,
           options.threads) = settings;
  run_released(interrupt, {}, [&] {
    pass(batch, options);
    return true;
  });
}

template <class Real>
void bind_mixing(nb::module_& module) {
  module.def(
      "mix_forward",
      [](const Arrays<Real>& arrays, const Settings& settings) {
        mix(arrays, settings, mix_forward<Real>);
      },
      nb::arg().noconvert(), nb::arg());
  module.def(
      "mix_backward",
      [](const Arrays<Real>& arrays, const Settings& settings, const Array<const Real>& slopes,
         const Array<Real>& input_slopes, const Array<Real>& duals) {
        mix(arrays, settings, [&](const MixingBatch<Real>& batch, const MixingOptions& options) {
          mix_backward(batch, options, entries(slopes, batch.inputs.size()),
                       entries(input_slopes, batch.inputs.size()),
                       entries(duals, batch.vectors.size()));
        });
      },
      nb::arg().noconvert(), nb::arg(), nb::arg(), nb::arg(), nb::arg());
}

Rules quotas_in(const Array<const double>& projector) {
  const auto size = static_cast<std::uint32_t>(projector.shape(0));
  Rules rules;
  for (const Quota& quota : find_quotas(entries(projector, std::size_t{size} * size), size - 1)) {
    auto& numbers = rules.emplace_back(Rules::value_type{{}, quota.count}).first;
    for (const Lit lit : quota.lits)
      numbers.push_back((lit.negated() ? -1 : 1) * std::int64_t{index(lit.var())});
  }
  return rules;
}

std::vector<bool> complete_rows(const Rules& rules, const Array<const double>& beliefs,
                                const Array<const bool>& given, const Array<bool>& values) {
  const std::size_t width = beliefs.shape(1);
  std::vector<Quota> quotas;
  for (const auto& [numbers, count] : rules) {
    std::vector<Lit>& lits = quotas.emplace_back(Quota{{}, count}).lits;
    for (const std::int64_t number : numbers)
      lits.emplace_back(Var{static_cast<std::uint32_t>(std::abs(number))}, number < 0);
  }
  Interrupt interrupt;
  return run_released(interrupt, {}, [&] {
    const Completer completer{quotas, static_cast<std::uint32_t>(width)};
    std::vector<bool> obeys;
    for (std::size_t at = 0; at < beliefs.size() && !interrupt.raised(); at += width) {
      const auto row = [&](const auto& array) {
        return entries(array, beliefs.size()).subspan(at, width);
      };
      obeys.push_back(completer.complete(row(beliefs), row(given), row(values), interrupt));
    }
    return obeys;
  });
}

}  // namespace

void bind_satnet(nb::module_& module) {
  bind_mixing<float>(module);
  bind_mixing<double>(module);
  module.def("find_quotas", quotas_in);
  module.def("complete", complete_rows);
}

}  // namespace tiltsat::python
