#include "inference/draw/faithful.hpp"

#include <algorithm>
#include <bit>

#include "inference/dependencies.hpp"
#include "inference/draw/descent.hpp"
#include "inference/draw/pump.hpp"
#include "inference/draw/resampling.hpp"
#include "inference/draw/simulation.hpp"
#include "inference/estimate/estimator.hpp"
#include "inference/exact.hpp"
#include "sampling/sampler.hpp"

namespace tiltsat {
namespace {

// In work: a few milliseconds, a few seconds, and ten times that.
constexpr std::uint64_t kTrifle = 1'500'000;
constexpr std::uint64_t kSomeWork = 1'000'000'000;
constexpr std::uint64_t kMuchWork = 10'000'000'000;
// In literals.
constexpr std::uint64_t kSmall = 2000;
constexpr std::uint64_t kHuge = 2'000'000;

class FaithfulSampler {
 public:
  FaithfulSampler(const Problem& problem, Task& task, const SampleOptions& options, ModelSink& sink)
      : problem_{problem},
        task_{task},
        options_{options},
        sink_{sink},
        insists_{options.policy == kMaxentPolicy},
        has_evidence_{!problem.evidence.empty()},
        is_needed_{insists_ || has_evidence_ || !problem.weights.empty()},
        models_{rule().horizon()} {}

  std::optional<SampleResult> run() && {
    const Program& program = problem_.program;
    const bool may_be_generative = program.clauses().empty() && program.parities().empty();
    if (!is_needed_ && has_nonlinear_cost(problem_)) return std::nullopt;
    if (!may_be_generative && !is_worth_counting()) return std::nullopt;

    Space space{problem_, task_, *options_.interrupt};
    if (space.is_generative && !space.coins.empty()) result_.coins_are_independent = true;
    if (space.is_generative && !has_evidence_) return finish(simulation_of(space), true);
    if (may_be_generative && !is_worth_counting()) return std::nullopt;
    if (!has_models(space)) return is_needed_ ? std::optional{finish_empty()} : std::nullopt;

    Aims aims{space, kDefaultTolerance, result_};
    Exact exact{space, task_.columns, false, budget()};
    const Outcome outcome = exact.compile(budget());
    if (outcome == Outcome::satisfiable) return from_circuit(space, aims, exact);
    if (outcome == Outcome::unsatisfiable) return refuse_evidence();
    if (insists_ || options_.interrupt->raised()) {
      result_.stop(Status::limit, options_.interrupt->raised()
                                      ? "interrupted"
                                      : "the input is too hard for exact draws");
      return finish_empty();
    }
    // Resampling would take a million models to meet targets by chance.
    return has_evidence_ || (is_needed_ && task_.parameters.empty()) ? by_resampling(space, aims)
                                                                     : std::nullopt;
  }

 private:
  StopRule rule() const {
    if (has_evidence_) return {task_, options_.models.value_or(kDefaultModels)};
    return {task_, options_.models, options_.threshold};
  }

  std::uint64_t size() const {
    const Theory& theory = task_.translation.theory;
    std::uint64_t total =
        theory.var_count + theory.clauses.items().size() + theory.loops.premises.items().size();
    for (const Sum& sum : theory.sums) total += sum.inequality.terms.size();
    return total;
  }

  // By default a part of what branching would cost: the solver draws the first models, and lanes
  // the others.
  std::uint64_t budget() const {
    if (insists_) return kMostCountingWork;
    const auto models = static_cast<double>(models_);
    const double by_branching =
        static_cast<double>(size()) * (std::min(models, 1000.0) + models / kLaneCount);
    const auto share =
        static_cast<std::uint64_t>(std::min<double>(by_branching * 0.125, kMuchWork));
    return share + (is_needed_ ? kSomeWork : size() < kSmall ? 2 * kTrifle : 0);
  }

  // A quick look at the width spares most inputs a count that would fail.
  bool is_worth_counting() const {
    if (is_needed_ || size() < kSmall) return true;
    if (size() > kHuge || budget() < 100 * size()) return false;
    const Theory& theory = task_.translation.theory;
    // Even the look is dear where clauses are long, as each is a clique.
    std::uint64_t pairs = 0;
    for (const auto clause : theory.clauses)
      pairs += clause.size() * std::min(clause.size(), kLargestClique);
    if (pairs > 8 * size()) return false;
    const auto solver = make_solver(theory, {.interrupt = options_.interrupt});
    return dissect(Incidence{theory, solver->trail()}, 25 * size(), *options_.interrupt).width <=
           static_cast<std::uint32_t>(std::bit_width(budget()));
  }

  bool has_models(const Space& space) {
    if (!is_needed_) return space.solver->settle();
    const Outcome outcome = space.solver->solve({.assumptions = space.evidence});
    if (outcome == Outcome::unknown) result_.stop(Status::limit, "interrupted");
    if (outcome == Outcome::unsatisfiable) refuse_evidence();
    return outcome == Outcome::satisfiable;
  }

  SampleResult refuse_evidence() {
    if (result_.status == Status::done)
      result_.stop(Status::unsatisfiable,
                   has_evidence_ ? "no model holds the evidence" : "there is no model");
    return finish_empty();
  }

  std::optional<SampleResult> from_circuit(const Space& space, Aims& aims, Exact& exact) {
    if (!space.coins.empty()) result_.coins_are_independent = exact.coins_are_independent();
    const bool must = insists_ || has_evidence_;
    const bool fitted = exact.fit_to(aims, must ? kUnlimited : 4 * budget());
    // Branching has its own ways with targets that cannot be met.
    if (!must && (!fitted || result_.status != Status::done)) return std::nullopt;
    if (!fitted) {
      if (result_.status == Status::done)
        result_.stop(Status::unreliable, "the fit to the targets did not converge");
      return finish_empty();
    }
    if (exact.condition() == kImpossible) return refuse_evidence();

    const bool has_goal = !has_evidence_ && !task_.parameters.empty();
    const Sources sources = descent_of(exact.measure(), task_, has_goal);
    if (!is_needed_ && (sources.work_per_batch - std::min(sources.work_per_batch, 2 * size())) *
                               (models_ / kLaneCount) >
                           4 * kTrifle)
      return std::nullopt;
    const TargetCost stated = task_.cost;
    if (task_.general_cost) {
      std::vector<double> frequencies;
      frequencies.reserve(task_.parameters.size());
      for (const Lit lit : task_.parameters)
        frequencies.push_back(exact.measure().marginals()[lit]);
      task_.aim_at(frequencies);
    }
    if (has_goal && !insists_ && !meets_rule_soon(sources)) {
      task_.cost = stated;
      return std::nullopt;
    }
    return finish(sources, !aims.rest_on_a_minimum());
  }

  // A rehearsal with another seed, so that choosing this route tells nothing about the sample.
  bool meets_rule_soon(const Sources& sources) const {
    if (options_.models && !options_.threshold) return true;
    constexpr std::uint64_t kFewCells = 1 << 22;
    const std::uint64_t most =
        std::clamp<std::uint64_t>(kFewCells / (task_.columns.size() + 1), 4 * models_,
                                  std::max(4 * models_, 32 * kDefaultModels));
    SampleOptions rehearsal = options_;
    rehearsal.seed = ~options_.seed;
    return pump(sources, task_, rule(), rehearsal, nullptr, most).verdict == Verdict::met;
  }

  std::optional<SampleResult> by_resampling(Space& space, Aims& aims) {
    if (space.finds_barren_outcome()) result_.coins_are_independent = false;
    if ((space.needs_fit() && !aims.make_feasible(nullptr)) || result_.status != Status::done)
      return finish_empty();
    const InferOptions inference{.seed = ~options_.seed, .interrupt = options_.interrupt};
    Estimator estimator{space, inference, {}};
    const Outcome outcome = estimator.prepare(aims.demands());
    if (outcome == Outcome::unsatisfiable) return refuse_evidence();
    if (outcome == Outcome::unknown) {
      result_.stop(Status::limit, "interrupted");
      return finish_empty();
    }
    if (!estimator.is_promising()) {
      if (task_.parameters.empty()) return std::nullopt;
      result_.stop(Status::unreliable,
                   "the models hold the evidence, but may be far from the distribution");
    }
    options_.threads = 1;
    return finish(resampling_of(estimator.conditioned(), task_), false);
  }

  SampleResult finish(const Sources& sources, bool is_exact) {
    const bool is_hopeless = result_.status == Status::infeasible;
    const Pumped pumped =
        pump(sources, task_, is_hopeless ? StopRule{task_, models_} : rule(), options_, &sink_);
    result_.is_exact = is_exact && !is_hopeless;
    result_.size = result_.from_lanes = pumped.tally.size;
    if (has_evidence_ && !task_.parameters.empty())
      result_.notes.emplace_back("the targets hold before the evidence, not in this sample");
    if (pumped.verdict == Verdict::stalled)
      result_.stop(Status::limit, "the weights leave hardly any model to draw");
    if (pumped.verdict != Verdict::stalled) report_verdict(pumped.verdict, result_);
    summarize(problem_, task_, pumped.tally.frequencies(), result_);
    return std::move(result_);
  }

  SampleResult finish_empty() {
    summarize(problem_, task_, std::vector<double>(task_.counted.size()), result_);
    return result_;
  }

  const Problem& problem_;
  Task& task_;
  SampleOptions options_;
  ModelSink& sink_;
  bool insists_;
  bool has_evidence_;
  bool is_needed_;  // Branching alone would not do.
  std::uint64_t models_;
  SampleResult result_;
};

}  // namespace

std::optional<SampleResult> draw_faithfully(const Problem& problem, Task& task,
                                            const SampleOptions& options, ModelSink& sink) {
  return FaithfulSampler{problem, task, options, sink}.run();
}

bool finds_dependent_coins(const Problem& problem, const Task& task, const Interrupt& interrupt) {
  return !problem.coins.empty() && Space{problem, task, interrupt}.finds_barren_outcome();
}

}  // namespace tiltsat
