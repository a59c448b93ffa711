#include "sampling/stream.hpp"

#include <algorithm>

#include "sampling/variables.hpp"

namespace tiltsat {
namespace {

constexpr std::uint64_t kFewestModelsForLanes = 64;
// About a tenth of a second, and a few seconds.
constexpr std::uint64_t kLittleWork = 30'000'000;
constexpr std::uint64_t kMuchWork = 2'000'000'000;

}  // namespace

std::unique_ptr<Solver> make_sampling_solver(const Theory& theory, const Interrupt& interrupt) {
  // Sampling starts afresh for each model, so most learned clauses soon lose their use.
  return make_solver(theory, {.interrupt = &interrupt, .reduce_interval = 300});
}

Stream::Stream(const Task& task, const SampleOptions& options, std::unique_ptr<Solver> solver,
               std::span<const Lit> certain, ModelSink& sink)
    : task_{task},
      options_{options},
      sink_{sink},
      policy_{options.policy},
      random_{options.seed},
      delivered_{task.counted.size()} {
  const auto constrain = [&](Solver& constrained) {
    for (const Lit lit : certain) constrained.add_clause({&lit, 1});
    constrained.settle();
  };
  constrain(*solver);
  const Definitions definitions = order_variables(task, solver->trail());
  choices_ = random_choices(task, definitions);

  std::vector<std::unique_ptr<Worker>> workers;
  workers.push_back(
      std::make_unique<Worker>(task, std::move(solver), policy_, choices_, random_.bits()));
  std::optional<TrainedLanes> lanes = try_lanes(definitions, *workers.front());
  while (workers.size() < (is_short_run() ? 1 : options.threads)) {
    auto another = make_sampling_solver(task.translation.theory, *options.interrupt);
    constrain(*another);
    workers.push_back(
        std::make_unique<Worker>(task, std::move(another), policy_, choices_, random_.bits()));
  }
  crew_.emplace(task, std::move(workers), std::move(lanes), delivered_, *options.interrupt);
}

// Too few models to correct the bias that constraints put on each.
bool Stream::is_short_run() const {
  return !task_.parameters.empty() && has_fixed_size() && *options_.models < kDefaultModels;
}

std::optional<TrainedLanes> Stream::try_lanes(const Definitions& definitions, Worker& worker) {
  const bool insist = options_.lanes == LaneUse::always;
  const std::uint64_t models = is_short_run()
                                   ? kDefaultModels
                                   : StopRule{task_, options_.models, options_.threshold}.horizon();
  if (options_.lanes == LaneUse::never || !task_.chances.empty() ||
      !promises_independence(policy_, task_))
    return std::nullopt;
  if (models < kFewestModelsForLanes && !insist) return std::nullopt;
  const bool is_easy = worker.scalar().gauge(task_.cost.rates(), task_.cost.weights());
  // Only samples without targets have a pilot, and its models are as good as any other.
  const auto draw_pilot_model = [&] {
    Order order{.models = 1};
    worker.fill(order);
    if (delivered_.size < models / 2) deliver(worker, false);
    return worker.tally().size > 0;
  };
  const LaneBudget budget{.models = insist ? std::max<std::uint64_t>(models, 100'000) : models,
                          .scalar_work = worker.scalar_work(),
                          .insist = insist,
                          .may_replay = is_easy,
                          .may_mend = true,
                          .draw_pilot_model = draw_pilot_model};
  return train_lanes(task_, definitions, worker.scalar(), budget, random_, *options_.interrupt);
}

void Stream::deliver(const Worker& worker, bool on_lanes) {
  sink_.write(worker.rows(), {});
  delivered_ += worker.tally();
  if (on_lanes) from_lanes_ += worker.tally().size;
  if (options_.progress)
    options_.progress(delivered_.size, [&] { return task_.stated_cost(delivered_.frequencies()); });
}

Verdict Stream::draw(StopRule rule, bool delivering) {
  rule.stop_doubting();
  return crew_->draw(rule, [&](const Worker& worker, bool on_lanes) {
    if (delivering) deliver(worker, on_lanes);
  });
}

// The feedback makes a long run meet the targets, so a stretch of it chosen at random meets them in
// expectation, however short it is.
Verdict Stream::draw_random_stretch(std::uint64_t length) {
  const std::uint64_t stretches = (kDefaultModels + length - 1) / length;
  const std::uint64_t chosen = random_.below(stretches);
  Verdict verdict = Verdict::met;
  for (std::uint64_t stretch = 0; stretch < stretches && verdict == Verdict::met; ++stretch)
    verdict = draw({task_, (stretch + 1) * length}, stretch == chosen);
  return verdict;
}

// A proof may cost a part of what the sample has, so doubts never slow a run down much.
void Stream::consult(Refuter& refuter, std::uint64_t least_work) {
  const std::uint64_t sampling_work = (crew_->tally().size - from_lanes_) * crew_->scalar_work();
  refuter.check_suspects(crew_->tally().frequencies(),
                         std::clamp(sampling_work / 4, least_work, kMuchWork));
}

Verdict Stream::draw_by_rule(Refuter* refuter) {
  StopRule rule{task_, options_.models, options_.threshold};
  while (refuter == nullptr || !refuter->has_proof()) {
    if (refuter == nullptr || refuter->found_feasible()) rule.stop_doubting();
    const Verdict verdict =
        crew_->draw(rule, [&](const Worker& worker, bool on_lanes) { deliver(worker, on_lanes); });
    if (verdict != Verdict::doubtful) return verdict;
    consult(*refuter, kLittleWork);
  }
  // The rule cannot be met. What is left is to show frequencies that come close, at a small price.
  const std::uint64_t affordable =
      5 * kLittleWork / std::max<std::uint64_t>(crew_->scalar_work(), 1);
  const std::uint64_t size =
      options_.models.value_or(std::clamp<std::uint64_t>(affordable, 16, kDefaultModels));
  return size > delivered_.size ? draw({task_, size}, true) : Verdict::met;
}

Verdict Stream::run(Refuter* refuter) {
  const bool fair_at_once = crew_->lanes() && crew_->lanes()->free_quotas;
  const Verdict verdict = is_short_run() && !fair_at_once ? draw_random_stretch(*options_.models)
                                                          : draw_by_rule(refuter);
  if (verdict == Verdict::go_on || (verdict == Verdict::met && !has_fixed_size())) return verdict;

  // With a fixed size nothing else judges the targets. Feedback keeps reachable ones within a few
  // models of their counts.
  const Tally& tally = crew_->tally();
  const double error = task_.cost.worst_error(tally.frequencies());
  const double deficit = error > kDefaultTolerance ? error * static_cast<double>(tally.size) : 0;
  const bool failed = verdict != Verdict::met || deficit > 20;
  if (refuter != nullptr && (failed || deficit > 1))
    consult(*refuter, failed ? kMuchWork : kLittleWork);
  return verdict == Verdict::met && failed ? Verdict::doubtful : verdict;
}

}  // namespace tiltsat
