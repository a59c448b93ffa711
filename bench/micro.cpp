// The inner loops, one at a time.

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include "api/sample.hpp"
#include "formats/input/load.hpp"
#include "formats/output/writer.hpp"
#include "heuristics/ranking.hpp"
#include "solver/lanes/dice.hpp"
#include "solver/lanes/dispatch.hpp"

namespace tiltsat {
namespace {

Source circuit(std::int64_t gates) {
  constexpr int kInputs = 100;
  Random random{1};
  std::string text = fmt::format("p cnf {} {}\n", kInputs + gates, 3 * gates);
  for (int gate = kInputs + 1; gate <= kInputs + gates; ++gate) {
    const auto wire = [&] {
      return (1 + static_cast<int>(random.below(gate - 1))) * (random.coin() ? 1 : -1);
    };
    const int a = wire();
    const int b = wire();
    text += fmt::format("-{0} {1} 0\n-{0} {2} 0\n{0} {3} {4} 0\n", gate, a, b, -a, -b);
  }
  return {"circuit", text};
}

void read_dimacs(benchmark::State& state) {
  const Source source = circuit(state.range(0));
  while (state.KeepRunning()) benchmark::DoNotOptimize(load({&source, 1}));
  state.SetBytesProcessed(state.iterations() * std::ssize(source.text));
}
BENCHMARK(read_dimacs)->Arg(1000)->Arg(100'000);

void sample_circuit(benchmark::State& state, LaneUse lanes, bool quiet) {
  const Source source = circuit(state.range(0));
  const Problem problem = load({&source, 1});
  const std::int64_t models = lanes == LaneUse::never ? 1000 : 50'000;
  OutputFile file{"/dev/null"};
  const auto writer = make_writer(problem, file, {.quiet = quiet});
  while (state.KeepRunning()) sample(problem, {.models = models, .lanes = lanes}, *writer);
  state.SetItemsProcessed(state.iterations() * models);
}
BENCHMARK_CAPTURE(sample_circuit, solver, LaneUse::never, true)->Arg(1000)->Arg(10'000);
BENCHMARK_CAPTURE(sample_circuit, lanes, LaneUse::always, true)->Arg(1000)->Arg(10'000);
BENCHMARK_CAPTURE(sample_circuit, lanes_as_text, LaneUse::always, false)->Arg(1000);

void rank_scores(benchmark::State& state) {
  Random random{1};
  std::vector<Lit> lits;
  std::vector<float> scores;
  for (std::uint32_t var = 1; var <= state.range(0); ++var) {
    lits.emplace_back(Var{var});
    scores.push_back(static_cast<float>(random.uniform() - 0.5));
  }
  Ranking ranking{lits, {}};
  while (state.KeepRunning()) benchmark::DoNotOptimize(ranking.rank(scores, random));
  state.SetItemsProcessed(state.iterations() * state.range(0));
}
BENCHMARK(rank_scores)->Arg(100)->Arg(10'000);

void fill_quota(benchmark::State& state) {
  Dice dice{1};
  dispatch(widest_vectors(), [&]<class P>() {
    while (state.KeepRunning())
      benchmark::DoNotOptimize(dice.subset(P::all(), state.range(0)).mask());
  });
}
BENCHMARK(fill_quota)->Arg(5)->Arg(100)->Arg(256);

}  // namespace
}  // namespace tiltsat
