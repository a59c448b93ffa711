#include "inference/estimate/estimator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "inference/fit.hpp"

namespace tiltsat {
namespace {

// In work: about two seconds, five seconds, and a minute.
constexpr std::uint64_t kAdaptingWork = 1'000'000'000;
constexpr std::uint64_t kSpareWork = 2'500'000'000;
constexpr std::uint64_t kMostWork = 30'000'000'000;

constexpr double kZ95 = 1.96;
constexpr std::uint64_t kGroups = 32;
// Below this effective share of a pilot, its weights say little about their own tail.
constexpr double kLeastEfficiency = 0.003;
constexpr double kMostShareOfOneLane = 0.01;

double effective_size(const Measure& sample) {
  double squares = 0;
  for (const double chance : sample.chances()) squares += chance * chance;
  return 1 / squares;
}

std::vector<Lit> distinct(std::vector<Lit> lits) {
  tidy_clause(lits);
  return lits;
}

}  // namespace

Estimator::Estimator(const Space& space, const InferOptions& options, std::span<const Lit> queries)
    : space_{space},
      options_{options},
      queries_{queries},
      random_{options.seed},
      log_weights_{space.prior},
      lambda_variances_(queries.size()) {}

std::vector<Lit> Estimator::certain_literals() const {
  std::vector<Lit> lits;
  for (std::uint32_t code = 0; code < log_weights_.size(); ++code)
    if (log_weights_[Lit::from_code(code)] == kImpossible) lits.push_back(~Lit::from_code(code));
  return lits;
}

Outcome Estimator::prepare(std::span<const Demand> demands) {
  if (space_.needs_fit()) demands_ = impose_certain(demands, log_weights_);
  std::vector<Lit> given = certain_literals();
  if (!demands_.empty()) {
    for (const Demand& demand : demands_)
      for (const Linear& linear : {demand.sum, demand.denominator})
        for (const Summand& summand : linear) features_.push_back(summand.lit);
    features_ = distinct(std::move(features_));
    if (fitting_.emplace(space_, given, random_.bits(), options_.threads).has_models())
      fit_roughly();
  }
  given.insert(given.end(), space_.evidence.begin(), space_.evidence.end());
  if (conditioned_.emplace(space_, given, random_.bits(), options_.threads).has_models())
    conditioned_->adapt(log_weights_, kAdaptingWork);
  if (space_.interrupt.raised()) return Outcome::unknown;
  return conditioned_->has_models() ? Outcome::satisfiable : Outcome::unsatisfiable;
}

std::uint64_t Estimator::pilot_sweeps(std::size_t lits) const {
  constexpr std::uint64_t kMostCells = 30'000'000;
  return std::clamp<std::uint64_t>(kMostCells / kLaneCount / (lits + 1), 4, 64);
}

// Each round fits λ to a sample, as far as the sample can vouch for it.
void Estimator::fit_roughly() {
  constexpr int kMostRounds = 20;
  is_fitted_ = false;
  for (int round = 0; round < kMostRounds && !is_fitted_ && work() < 4 * kSpareWork; ++round) {
    fitting_->adapt(log_weights_, kAdaptingWork / 2);
    curvature_.reset();
    pilot_ = fitting_->record(features_, pilot_sweeps(features_.size()));
    if (pilot_.branch_count() == 0 || space_.interrupt.raised() || fitting_->has_failed()) return;
    Measure& sample = curvature_.emplace(pilot_, space_.theory.var_count);
    PerLit<double> change(log_weights_.size());
    sample.weigh(change);
    const double size = effective_size(sample);

    fit(sample, demands_, change,
        {.steps = 8, .accuracy = 1e-9, .work = kAdaptingWork, .interrupt = &space_.interrupt});
    double worst = 0;
    for (const Demand& demand : demands_)
      worst = std::max(worst, std::abs(demand.value - value_of(demand.sum, sample.marginals())));
    is_fitted_ =
        worst < options_.tolerance / 10 && effective_size(sample) > 0.7 * size && size > 100;
    for (; effective_size(sample) < size / 8; sample.weigh(change))
      for (double& score : change) score *= 0.7;
    for (std::size_t code = 0; code < change.size(); ++code)
      log_weights_.data()[code] += change.data()[code];
    other_work_ += sample.work();
    if (round >= 2 && fitting_->efficiency() < kLeastEfficiency) return;
  }
}

bool Estimator::is_promising() const {
  const auto is_even = [](const Importance& sampler) {
    return sampler.efficiency() >= kLeastEfficiency && !sampler.has_failed();
  };
  return is_fitted_ && is_even(*conditioned_) && (!fitting_ || is_even(*fitting_));
}

// The multiple of the standard error that the estimates are held to. While it is cheap, this puts
// all queries at once within the tolerance, 99 times in 100.
double Estimator::strictness() const {
  if (work() >= kSpareWork) return kZ95;
  double z = kZ95;
  while (std::erfc(z / std::sqrt(2)) * static_cast<double>(queries_.size()) > 0.01) z += 0.02;
  return z;
}

std::uint64_t Estimator::expected_work() const {
  if (!is_promising()) return kUnlimited;
  const double lanes =
      std::pow(kZ95 / 2 / options_.tolerance, 2) / conditioned_->efficiency() * (fitting_ ? 4 : 1);
  return static_cast<std::uint64_t>(
      std::min(lanes / kLaneCount *
                   static_cast<double>(conditioned_->work_per_sweep() + 30 * queries_.size()),
               1e18));
}

std::uint64_t Estimator::work() const {
  return other_work_ + (fitting_ ? fitting_->work() : 0) +
         (conditioned_ ? conditioned_->work() : 0);
}

bool Estimator::may_go_on() const {
  return !space_.interrupt.raised() && !conditioned_->has_failed() &&
         work() < (is_promising() ? kMostWork : kSpareWork);
}

// Each group of sweeps asks for its own correction of λ. Their mean is applied, and their spread,
// carried through the queries' response to λ, is the variance that the fit adds.
void Estimator::correct_lambda(std::uint64_t sweeps, Measure& response, Aims& aims) {
  fitting_->reweigh(log_weights_);
  Sums total{features_.size()};
  std::vector<Sums> groups;
  while (groups.size() < kGroups)
    total += groups.emplace_back(fitting_->count(features_, sweeps / kGroups));
  if (space_.interrupt.raised() || !(total.heaviest < kMostShareOfOneLane * total.weight)) {
    is_fitted_ = false;
    return;
  }
  PerLit<double> shares(log_weights_.size());
  std::vector<double> errors(demands_.size());
  std::vector<double> sums(queries_.size());
  std::vector<double> squares(queries_.size());
  const std::uint64_t before = curvature_->work() + response.work();
  for (const Sums& group : groups) {
    for (std::size_t i = 0; i < features_.size(); ++i)
      shares[features_[i]] = group.per_lit[i].weight / total.weight;
    for (std::size_t i = 0; i < demands_.size(); ++i)
      errors[i] =
          demands_[i].value * group.weight / total.weight - value_of(demands_[i].sum, shares);
    const PerLit<double> change =
        scores_of(demands_, newton_step(*curvature_, demands_, errors, 1e-5), shares.size());
    for (const Lit lit : features_) log_weights_[lit] += change[lit];
    const PerLit<double>& effects = response.covariances(change);
    for (std::size_t q = 0; q < queries_.size(); ++q) {
      sums[q] += effects[queries_[q]];
      squares[q] += effects[queries_[q]] * effects[queries_[q]];
    }
  }
  other_work_ += curvature_->work() + response.work() - before;
  // Student's t against the normal, and one degree of freedom.
  constexpr double kForFewGroups = 1.12;
  for (std::size_t q = 0; q < queries_.size(); ++q)
    lambda_variances_[q] = kForFewGroups * std::max(0.0, squares[q] - sums[q] * sums[q] / kGroups);
  for (std::size_t i = 0; i < features_.size(); ++i) shares[features_[i]] = total.mean(i);
  aims.check_conditions(shares);
}

void Estimator::fit_closely(Aims& aims) {
  std::vector<Lit> lits = features_;
  lits.insert(lits.end(), queries_.begin(), queries_.end());
  lits = distinct(std::move(lits));
  const Circuit sample = conditioned_->record(lits, pilot_sweeps(lits.size()));
  is_fitted_ = sample.branch_count() > 0;
  if (!is_fitted_) return;
  Measure response{sample, space_.theory.var_count};
  response.weigh(PerLit<double>(log_weights_.size()));

  for (std::uint64_t sweeps = 8 * kGroups; is_fitted_;) {
    correct_lambda(sweeps, response, aims);
    const double allowed = std::pow(options_.tolerance / strictness(), 2) / 2;
    const double excess = queries_.empty() ? 0 : std::ranges::max(lambda_variances_) / allowed;
    const std::uint64_t next =
        kGroups * static_cast<std::uint64_t>(std::clamp(1.5 * excess, 2.0, 32.0) *
                                             static_cast<double>(sweeps) / kGroups);
    if (excess <= 1 || !may_go_on() ||
        work() + next * fitting_->work_per_sweep() > kMostWork * 2 / 3)
      break;
    sweeps = next;
  }
  conditioned_->reweigh(log_weights_);
}

void Estimator::run(Aims& aims, InferResult& result) {
  if (fitting_ && is_fitted_) fit_closely(aims);
  Sums sums{queries_.size()};
  // A query that was never seen to hold may still have a probability of a few over the sample size.
  const auto half_width = [&](std::size_t q, double z) {
    return z * std::sqrt(sums.variance(q) + lambda_variances_[q]) + 3 / sums.effective_size();
  };
  for (std::uint64_t sweeps = 64;;) {
    sums += conditioned_->count(queries_, sweeps);
    other_work_ += 15 * sweeps * queries_.size();
    const double z = strictness();
    double widest = sums.heaviest < kMostShareOfOneLane * sums.weight ? 0 : HUGE_VAL;
    for (std::size_t q = 0; q < queries_.size() && sums.weight > 0; ++q)
      widest = std::max(widest, half_width(q, z));
    if (widest <= options_.tolerance || !may_go_on()) break;
    const double growth = std::clamp(std::pow(widest / options_.tolerance, 2) - 1, 0.05, 1.0);
    const auto wanted =
        static_cast<std::uint64_t>(growth * static_cast<double>(sums.lanes) / kLaneCount);
    sweeps = std::max<std::uint64_t>(
        std::min(wanted, kSpareWork / 8 / conditioned_->work_per_sweep()), 8);
  }

  if (!(sums.weight > 0)) result.queries.clear();
  for (std::size_t q = 0; q < result.queries.size(); ++q) {
    QueryResult& query = result.queries[q];
    query.exact = conditioned_->is_fixed(queries_[q]);
    query.probability = query.exact ? std::round(sums.mean(q)) : std::min(sums.mean(q), 1.0);
    query.error = query.exact ? 0 : std::min(half_width(q, kZ95), 1.0);
  }
  judge(sums, result);
}

void Estimator::judge(const Sums& sums, InferResult& result) const {
  result.sample_size = sums.lanes;
  result.effective_sample_size = sums.effective_size();
  result.largest_weight = sums.weight > 0 ? sums.heaviest / sums.weight : 0;
  if (result.status != Status::done) return;
  double widest = 0;
  for (const QueryResult& query : result.queries) widest = std::max(widest, query.error);

  const bool is_even =
      result.largest_weight < kMostShareOfOneLane &&
      sums.effective_size() >= kLeastEfficiency / 4 * static_cast<double>(sums.lanes);
  if (space_.interrupt.raised()) {
    result.stop(Status::limit, "interrupted");
  } else if (conditioned_->has_failed() || (fitting_ && fitting_->has_failed())) {
    result.stop(Status::unreliable, "the models of some samples could not be counted");
  } else if (!(sums.weight > 0)) {
    result.stop(Status::unreliable, "no sample was a model");
  } else if (!is_fitted_) {
    result.stop(Status::unreliable,
                "the targets could not be fitted by sampling; do not trust these numbers");
  } else if (!is_even) {
    result.stop(
        Status::unreliable,
        "a few samples carry most of the weight; do not trust these numbers or their errors");
  } else if (widest > options_.tolerance) {
    result.stop(Status::limit,
                fmt::format("the work limit was reached at an error of {:.2g}", widest));
  }
}

}  // namespace tiltsat
