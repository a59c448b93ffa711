#include "sampling/imitation.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_set>

namespace tiltsat {
namespace {

constexpr std::uint64_t kPilotStep = 256;
constexpr std::uint64_t kLargestPilot = 4096;

// Whether nearly all choices that vary have shown their rarer value often enough to fit a bias.
bool has_seen_enough(const Spread& spread) {
  constexpr std::uint64_t kEnough = 10;
  std::size_t scarce = 0;
  for (const std::uint64_t count : spread.counts()) {
    const std::uint64_t rarer = std::min(count, spread.models() - count);
    if (rarer > 0 && rarer < kEnough) ++scarce;
  }
  return 25 * scarce <= spread.counts().size();
}

std::uint64_t fingerprint(const Trail& model, std::span<const Lit> lits) {
  std::uint64_t hash = 0;
  for (const Lit lit : lits) hash += model.is_true(lit) ? Random::mix(lit.code()) : 0;
  return hash;
}

}  // namespace

std::vector<Var> by_influence(const Definitions& definitions, Solver& solver,
                              std::uint64_t work_limit) {
  const std::uint64_t start = solver.work();
  std::vector<Var> inputs;
  PerVar<std::uint32_t> influence(definitions.vars.size());
  for (const Var var : definitions.order) {
    if (definitions.vars[var].role != Definitions::Role::input) continue;
    inputs.push_back(var);
    if (solver.work() - start > work_limit || solver.settings().interrupt->raised()) continue;
    for (const Lit lit : {Lit{var}, ~Lit{var}})
      influence[var] = std::max(influence[var], solver.probe(lit).value_or(0));
  }
  std::ranges::stable_sort(inputs, std::greater{}, [&](Var var) { return influence[var]; });
  return inputs;
}

std::optional<Pilot> Pilot::draw(const ScalarSampler& scalar, const DrawOne& draw_one,
                                 std::uint64_t most) {
  Pilot pilot;
  // Counting a repeated model once steers lanes away from corners that hold few models.
  std::unordered_set<std::uint64_t> seen;
  for (std::uint64_t drawn = kPilotStep; drawn <= most; drawn += kPilotStep) {
    for (std::uint64_t i = 0; i < kPilotStep; ++i) {
      if (!draw_one()) return std::nullopt;
      if (seen.insert(fingerprint(scalar.model(), scalar.spread().choices())).second)
        pilot.add(scalar.model());
    }
    const bool repeats_are_rare = 100 * (drawn - pilot.size_) <= drawn / 4;
    if (drawn == kLargestPilot || (repeats_are_rare && has_seen_enough(scalar.spread())))
      return pilot;
  }
  return std::nullopt;
}

void Pilot::add(const Trail& model) {
  const std::uint32_t lane = size_++ % kLaneCount;
  if (lane == 0) batches_.emplace_back(model.var_count());
  was_implied_.resize(model.var_count());
  for (const Lit lit : model.since(0)) {
    if (!model.reason(lit).is_decision()) was_implied_[lit.var()] = true;
    batches_.back()[lit.var()].words[lane / 64] |= std::uint64_t{lit.negated() ? 0U : 1U}
                                                   << lane % 64;
  }
}

void Pilot::fit_biases(Lanes& lanes, LanePlan& plan) const {
  std::vector<Lanes::Openings> openings(plan.steps.size());
  for (std::uint32_t batch = 0; batch < batches_.size(); ++batch)
    lanes.retrace(batches_[batch], std::min(kLaneCount, size_ - batch * kLaneCount), openings);

  using Source = LanePlan::Source;
  for (std::size_t i = 0; i < openings.size(); ++i) {
    LanePlan::Step& step = plan.steps[i];
    if (step.source != Source::coin && step.source != Source::biased_coin) continue;
    // A coin stays fair unless the pilot is clearly against it. Chance would condemn some, so those
    // that the solver always tossed itself are not put on trial.
    const double open = openings[i].open;
    const double taken = openings[i].taken;
    const bool biased =
        was_implied_[step.lit.var()] && std::abs(2 * taken - open) > 2.5 * std::sqrt(open);
    constexpr long kWhole = 1L << LanePlan::kBiasDigits;
    step.source = biased ? Source::biased_coin : Source::coin;
    step.operand = static_cast<std::uint32_t>(
        std::clamp(std::lround(kWhole * (taken + 0.5) / (open + 1)), 1L, kWhole - 1));
  }
}

}  // namespace tiltsat
