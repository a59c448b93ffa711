#include "sampling/sampler.hpp"

#include <algorithm>

#include "sampling/crew.hpp"
#include "sampling/variables.hpp"
#include "solver/optimizer.hpp"

namespace tiltsat {
namespace {

// Sampling starts afresh for each model, so most learned clauses soon lose their use.
constexpr std::uint64_t kReduceInterval = 300;
constexpr std::uint64_t kFewestModelsForLanes = 64;

class Sampler {
 public:
  Sampler(const Problem& problem, const SampleOptions& options, ModelSink& sink)
      : problem_{problem},
        options_{options},
        sink_{sink},
        policy_{find_policy(options.policy)},
        task_{problem},
        random_{options.seed},
        delivered_{task_.parameters.size()} {}

  SampleResult run() && {
    result_.targets_only = !policy_.independent && has_targets();
    if (auto solver = keep_optimal_models() ? first_solver() : nullptr)
      draw(assemble_crew(std::move(solver)));
    result_.size = delivered_.size;
    result_.cost = task_.cost.value(delivered_);
    result_.worst_error = task_.cost.worst_error(delivered_);
    for (std::size_t target = 0; target < problem_.targets.size(); ++target)
      result_.frequencies.push_back(task_.target_frequency(target, delivered_));
    return std::move(result_);
  }

 private:
  bool has_targets() const { return !task_.parameters.empty(); }

  void stop(Status status, std::string detail) {
    result_.status = status;
    result_.detail = std::move(detail);
  }

  std::unique_ptr<Solver> new_solver() const {
    auto solver = make_solver(task_.translation.theory, {.interrupt = options_.interrupt,
                                                         .reduce_interval = kReduceInterval});
    for (const Lit lit : certain_) solver->add_clause({&lit, 1});
    return solver;
  }

  // Adds the optimum of #minimize to the theory. False if that was interrupted.
  bool keep_optimal_models() {
    Translation& translation = task_.translation;
    if (translation.objective.empty() || options_.ignore_minimize) return true;
    const auto solver = new_solver();
    Optimizer optimizer{*solver, translation.objective};
    Outcome outcome = Outcome::satisfiable;
    while (outcome == Outcome::satisfiable) outcome = optimizer.improve();
    for (std::size_t priority = 0; priority < optimizer.costs().size(); ++priority)
      translation.theory.sums.push_back({kTrue, optimizer.at_most_best(priority)});
    if (outcome == Outcome::unknown) stop(Status::limit, "interrupted");
    return outcome != Outcome::unknown;
  }

  // A solver that is known to have models, or null. Targets of 0 and 1 become constraints if they
  // can hold together.
  std::unique_ptr<Solver> first_solver() {
    auto solver = new_solver();
    std::vector<Lit> certain;
    for (std::size_t i = 0; i < task_.parameters.size(); ++i) {
      const double rate = task_.cost.rates()[i];
      if (rate == 0 || rate == 1) certain.push_back(task_.parameters[i] ^ (rate == 0));
    }
    Outcome outcome = solver->solve({.assumptions = certain});
    if (outcome == Outcome::satisfiable) certain_ = certain;
    if (outcome == Outcome::unsatisfiable && !certain.empty()) outcome = solver->solve();
    result_.conflicts = solver->conflicts();
    if (outcome == Outcome::unsatisfiable) stop(Status::unsatisfiable, "there is no model");
    if (outcome == Outcome::unknown) stop(Status::limit, "interrupted");
    if (outcome != Outcome::satisfiable) return nullptr;
    for (const Lit lit : certain_) solver->add_clause({&lit, 1});
    solver->settle();
    return solver;
  }

  StopRule stop_rule() const {
    if (options_.models && !options_.threshold) return {task_.cost, *options_.models};
    return {task_.cost, options_};
  }

  // Too few models to correct the bias that constraints put on each.
  bool is_short_run() const {
    return has_targets() && !options_.threshold && options_.models &&
           *options_.models < kDefaultModels;
  }

  std::optional<TrainedLanes> try_lanes(const Definitions& definitions, Worker& worker) {
    const bool insist = options_.lanes == LaneUse::always;
    const std::uint64_t models = is_short_run() ? kDefaultModels : stop_rule().horizon();
    if (options_.lanes == LaneUse::never || result_.targets_only) return std::nullopt;
    if (models < kFewestModelsForLanes && !insist) return std::nullopt;
    if (!worker.scalar().gauge(task_.cost.rates(), task_.cost.weights())) return std::nullopt;
    const LaneBudget budget{insist ? std::max<std::uint64_t>(models, 100'000) : models,
                            worker.scalar_work(), insist};
    return train_lanes(task_, definitions, worker.scalar(), budget, random_, *options_.interrupt);
  }

  Crew assemble_crew(std::unique_ptr<Solver> solver) {
    const Definitions definitions = order_variables(task_, solver->trail());
    choices_ = random_choices(task_, definitions);
    std::vector<std::unique_ptr<Worker>> workers;
    workers.push_back(
        std::make_unique<Worker>(task_, std::move(solver), policy_, choices_, random_.bits()));
    std::optional<TrainedLanes> lanes = try_lanes(definitions, *workers.front());
    while (workers.size() < (is_short_run() ? 1 : options_.threads))
      workers.push_back(
          std::make_unique<Worker>(task_, new_solver(), policy_, choices_, random_.bits()));
    return {task_, std::move(workers), std::move(lanes), *options_.interrupt};
  }

  void deliver(const Worker& worker, bool on_lanes) {
    sink_.write(worker.rows());
    delivered_ += worker.tally();
    if (on_lanes) result_.from_lanes += worker.tally().size;
    if (options_.progress) options_.progress(delivered_.size, task_.cost.value(delivered_));
  }

  // The feedback makes a long run meet the targets, so a stretch of it chosen at random meets them
  // in expectation, however short it is.
  Verdict draw_random_stretch(Crew& crew, std::uint64_t length) {
    const std::uint64_t stretches = (kDefaultModels + length - 1) / length;
    const std::uint64_t chosen = random_.below(stretches);
    Verdict verdict = Verdict::met;
    for (std::uint64_t stretch = 0; stretch < stretches && verdict == Verdict::met; ++stretch) {
      StopRule rule{task_.cost, (stretch + 1) * length};
      verdict = crew.draw(rule, [&](const Worker& worker, bool on_lanes) {
        if (stretch == chosen) deliver(worker, on_lanes);
      });
    }
    return verdict;
  }

  void draw(Crew crew) {
    Verdict verdict = Verdict::go_on;
    if (is_short_run() && !(crew.lanes() && crew.lanes()->free_quotas)) {
      verdict = draw_random_stretch(crew, *options_.models);
    } else {
      StopRule rule = stop_rule();
      verdict = crew.draw(rule, [&](const Worker& w, bool on_lanes) { deliver(w, on_lanes); });
    }
    result_.conflicts = crew.conflicts();

    // With a fixed size nothing else judges the targets. Feedback keeps reachable ones this close.
    const auto size = static_cast<double>(crew.tally().size);
    const bool fixed_size = options_.models && !options_.threshold;
    if (verdict == Verdict::met && fixed_size &&
        task_.cost.worst_error(crew.tally()) > std::max(kDefaultTolerance, 20 / size))
      stop(Status::limit, "the frequencies stay away from the targets, which may be infeasible");
    if (verdict == Verdict::go_on) stop(Status::limit, "interrupted");
    if (verdict == Verdict::stalled)
      stop(Status::limit, "the cost stopped falling; the targets may be infeasible");
    if (verdict == Verdict::too_long)
      stop(Status::limit, "the cost is above the threshold after ten million further models");
  }

  const Problem& problem_;
  const SampleOptions& options_;
  ModelSink& sink_;
  const PolicyKind& policy_;
  Task task_;
  Random random_;
  std::vector<Lit> certain_;
  RandomChoices choices_;
  Tally delivered_;
  SampleResult result_;
};

}  // namespace

SampleResult draw_sample(const Problem& problem, const SampleOptions& options, ModelSink& sink) {
  return Sampler{problem, options, sink}.run();
}

}  // namespace tiltsat
