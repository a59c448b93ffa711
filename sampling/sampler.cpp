#include "sampling/sampler.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "sampling/hull/minimizer.hpp"
#include "sampling/lottery.hpp"
#include "sampling/stream.hpp"

namespace tiltsat {
namespace {

class Sampler {
 public:
  Sampler(const Problem& problem, Task& task, SampleOptions options, ModelSink& sink)
      : problem_{problem},
        options_{std::move(options)},
        sink_{sink},
        task_{task},
        frequencies_(task_.counted.size()) {}

  SampleResult run() && {
    result_.targets_only =
        options_.lottery || !promises_independence(PolicyChoice{options_.policy}, task_);
    if (find_first_model()) {
      if (options_.lottery) {
        hold_lottery();
      } else {
        stream_models();
      }
      if (refuter_ && refuter_->has_proof()) refuter_->report(result_);
    }
    summarize(problem_, task_, frequencies_, result_);
    return std::move(result_);
  }

 private:
  // Also settles what to aim at, and which of that can hold in every model.
  bool find_first_model() {
    solver_ = make_sampling_solver(task_.translation.theory, *options_.interrupt);
    Outcome outcome = task_.general_cost ? solver_->solve() : Outcome::satisfiable;
    if (outcome == Outcome::satisfiable) {
      if (task_.general_cost) aim_at_minimum();
      for (std::size_t i = 0; i < task_.parameters.size(); ++i) {
        const double rate = task_.cost.rates()[i];
        if (rate == 0 || rate == 1) certain_.push_back(task_.parameters[i] ^ (rate == 0));
      }
      outcome = solver_->solve({.assumptions = certain_});
    }
    if (outcome == Outcome::unsatisfiable && !certain_.empty()) {
      certain_.clear();
      outcome = solver_->solve();
    }
    result_.conflicts = solver_->conflicts();
    if (outcome == Outcome::unsatisfiable) result_.stop(Status::unsatisfiable, "there is no model");
    if (outcome == Outcome::unknown) result_.stop(Status::limit, "interrupted");
    if (outcome != Outcome::satisfiable) return false;
    if (!task_.general_cost && !problem_.targets.empty()) prepare_refuter();
    return true;
  }

  // A general cost is minimised first. The frequencies found are then targets like any others.
  void aim_at_minimum() {
    const Minimum minimum = minimize_over_models(*task_.general_cost, task_.parameters, *solver_);
    // Bounds have added variables to this solver, which lanes know nothing of.
    solver_ = make_sampling_solver(task_.translation.theory, *options_.interrupt);
    task_.aim_at(minimum.frequencies);
    const double least = task_.stated_cost(minimum.frequencies);
    if (!std::isfinite(least)) {
      result_.stop(Status::limit, "the cost is undefined at all the frequencies that were tried");
    } else if (!minimum.converged) {
      result_.stop(Status::limit, "the search for the least cost did not converge");
    } else if (options_.threshold && least > *options_.threshold) {
      result_.stop(Status::limit,
                   fmt::format("the cost converged at {:.6g}, above the threshold", least));
    }
    if (result_.status == Status::done) return;
    options_.threshold.reset();
    if (!std::isfinite(least)) options_.models = options_.models.value_or(kDefaultModels);
  }

  void prepare_refuter() {
    const Tolerance tolerance{options_.lottery ? kLotteryTolerance : kDefaultTolerance,
                              options_.threshold};
    refuter_.emplace(problem_, task_, tolerance, *options_.interrupt);
    solver_->settle();
    refuter_->check_constraints(solver_->trail());
  }

  void hold_lottery() {
    const Lottery lottery =
        find_lottery(task_, *solver_, certain_, refuter_ && refuter_->has_proof());
    result_.conflicts = solver_->conflicts();
    if (lottery.probabilities.empty()) return result_.stop(Status::limit, "interrupted");
    sink_.write(lottery.models, lottery.probabilities);
    result_.size = lottery.models.size();
    frequencies_ = lottery.frequencies;
    if (task_.cost.worst_error(frequencies_) <= kLotteryTolerance) return;
    result_.nearest = lottery.nearest && !task_.general_cost;
    result_.stop(Status::limit, "no lottery was found, nor a proof that there is none");
    constexpr std::uint64_t kProofWork = 4'000'000'000;
    if (refuter_) refuter_->check_suspects(frequencies_, kProofWork);
  }

  void stream_models() {
    Stream stream{task_, options_, std::move(solver_), certain_, sink_};
    const Verdict verdict = stream.run(refuter_ ? &*refuter_ : nullptr);
    result_.size = stream.delivered().size;
    result_.from_lanes = stream.from_lanes();
    result_.conflicts = stream.conflicts();
    frequencies_ = stream.delivered().frequencies();
    report_verdict(verdict, result_);
  }

  const Problem& problem_;
  SampleOptions options_;
  ModelSink& sink_;
  Task& task_;
  std::unique_ptr<Solver> solver_;
  std::vector<Lit> certain_;
  std::optional<Refuter> refuter_;
  std::vector<double> frequencies_;
  SampleResult result_;
};

}  // namespace

SampleResult draw_by_branching(const Problem& problem, Task& task, const SampleOptions& options,
                               ModelSink& sink) {
  return Sampler{problem, task, options, sink}.run();
}

void report_verdict(Verdict verdict, Ending& ending) {
  if (verdict == Verdict::go_on) ending.stop(Status::limit, "interrupted");
  if (verdict == Verdict::too_long)
    ending.stop(Status::limit, "the cost is still too high after ten million further models");
  if (verdict == Verdict::stalled || verdict == Verdict::doubtful)
    ending.stop(Status::limit,
                "the frequencies stay away from the targets, which were not proved infeasible");
}

void summarize(const Problem& problem, const Task& task, std::span<const double> frequencies,
               SampleResult& result) {
  result.counted.assign(frequencies.begin(), frequencies.end());
  result.cost = task.stated_cost(frequencies);
  for (std::size_t i = 0; i < problem.targets.size(); ++i) {
    const double frequency = result.size == 0 ? 0 : task.target_readings[i].from(frequencies);
    result.frequencies.push_back(frequency);
    result.worst_error =
        std::max(result.worst_error, std::abs(frequency - problem.targets[i].probability));
  }
  std::vector<double> inputs;
  inputs.reserve(task.evaluation_readings.size());
  for (const Reading& reading : task.evaluation_readings)
    inputs.push_back(reading.from(frequencies));
  std::vector<double> values;
  evaluate(problem.evaluations.graph, inputs, values);
  for (const NodeId root : problem.evaluations.roots)
    result.evaluations.push_back(result.size == 0 ? NAN : values[index(root)]);
}

}  // namespace tiltsat
