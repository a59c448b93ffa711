#include "solver/lanes/plan.hpp"

#include <algorithm>
#include <bit>

namespace tiltsat {
namespace {

using Role = Definitions::Role;
using Source = LanePlan::Source;

LanePlan::Bucket emit(std::span<const std::uint32_t> clauses, std::vector<std::uint32_t>& code) {
  LanePlan::Bucket bucket;
  for (std::size_t at = 0; at < clauses.size(); at += 1 + clauses[at]) {
    if (clauses[at] != 1) continue;
    code.push_back(clauses[at + 1]);
    ++bucket.binaries;
  }
  for (std::size_t at = 0; at < clauses.size(); at += 1 + clauses[at]) {
    if (clauses[at] == 1) continue;
    const auto clause = clauses.subspan(at, 1 + clauses[at]);
    code.insert(code.end(), clause.begin(), clause.end());
    ++bucket.others;
  }
  return bucket;
}

void add_steps(const Theory& theory, const Definitions& definitions, std::span<const Lit> steered,
               LanePlan& plan) {
  for (const Var var : definitions.order) {
    const bool is_input = definitions.vars[var].role == Role::input;
    plan.steps.push_back({Lit{var}, is_input ? Source::coin : Source::nothing});
  }
  const auto feed = [&](Lit lit, Role role, Source source, std::uint32_t operand) {
    const Definitions::Entry entry = definitions.vars[lit.var()];
    if (entry.role == role) plan.steps[entry.position] = {lit, source, operand};
  };
  for (std::uint32_t quota = 0; quota < steered.size(); ++quota)
    feed(steered[quota], Role::input, Source::quota, quota);
  const Loops& loops = theory.loops;
  for (std::uint32_t node = 0; node < loops.nodes.size(); ++node) {
    // A variable that several nodes share takes its value from one that is ready in time.
    const Lit lit = loops.nodes[node];
    if (definitions.loop_positions[loops.component_of(node)] <=
        definitions.vars[lit.var()].position)
      feed(lit, Role::derived, Source::node, node);
  }
}

void add_counters(const Definitions& definitions, LanePlan& plan) {
  Ragged<LanePlan::Charge>::Entries charges;
  for (const Inequality& inequality : definitions.inequalities) {
    const Weight slack = inequality.slack();
    assert(slack >= 0);
    const auto largest = static_cast<std::uint64_t>(std::max(slack, inequality.terms[0].weight));
    const LanePlan::Counter counter{plan.digit_count,
                                    static_cast<std::uint32_t>(std::bit_width(largest)), slack};
    plan.counters.push_back(counter);
    plan.digit_count += counter.digits;
    for (const auto [lit, weight] : inequality.terms) {
      const std::uint32_t position = definitions.vars[lit.var()].position;
      charges.push_back({position, {counter, weight, lit != plan.steps[position].lit}});
      ++plan.steps[position].charges;
    }
  }
  const auto by_step = Ragged<LanePlan::Charge>::grouped(plan.steps.size(), charges);
  plan.charges.assign(by_step.items().begin(), by_step.items().end());
}

}  // namespace

void LanePlan::load_clauses(const PerLit<std::vector<std::uint32_t>>& buckets) {
  code.clear();
  for (Step& step : steps) {
    step.forcing_true = emit(buckets[step.lit], code);
    step.forcing_false = emit(buckets[~step.lit], code);
  }
}

std::uint64_t LanePlan::work() const {
  std::uint64_t total = 200 + code.size() + 4 * steps.size() + 8 * loops->premises.items().size();
  for (const Step& step : steps) {
    if (step.source == Source::biased_coin) total += 20;
    if (step.source == Source::quota) total += 60;
  }
  for (const Charge& charge : charges) total += 2 * std::uint64_t{charge.counter.digits};
  return total;
}

LanePlan outline_plan(const Theory& theory, const Definitions& definitions,
                      std::span<const Lit> steered) {
  LanePlan plan;
  plan.var_count = theory.var_count;
  plan.fixed = definitions.fixed;
  add_steps(theory, definitions, steered, plan);
  add_counters(definitions, plan);

  plan.loops = &theory.loops;
  plan.supports_by_head = theory.loops.supports_by_head();
  plan.supports_by_premise = theory.loops.supports_by_premise();
  for (std::uint32_t component = 0; component < definitions.loop_positions.size(); ++component)
    plan.stages.push_back({definitions.loop_positions[component], component});
  std::ranges::stable_sort(plan.stages, {}, &LanePlan::Stage::end);
  plan.stages.push_back({static_cast<std::uint32_t>(plan.steps.size()), LanePlan::kNone});
  return plan;
}

LanePlan mending_plan(const Theory& theory, const Definitions& definitions,
                      std::span<const Lit> steered, std::uint64_t work_limit,
                      const Interrupt& interrupt) {
  Definitions inputs = definitions;
  for (const Var var : inputs.order) inputs.vars[var].role = Role::input;
  LanePlan plan = outline_plan(theory, inputs, steered);
  plan.mender = std::make_shared<Mender>(definitions.clauses, theory.var_count, steered, work_limit,
                                         interrupt);
  return plan;
}

}  // namespace tiltsat
