#include "inference/exact.hpp"

#include <algorithm>
#include <cmath>

#include "inference/fit.hpp"

namespace tiltsat {

Exact::Exact(const Space& space, std::span<const Lit> recorded, bool keeps_all_models,
             std::uint64_t expected_work)
    : space_{space}, log_weights_{space.prior} {
  if (!keeps_all_models && !space.needs_fit()) {
    given_ = space.evidence;
    for (std::uint32_t code = 0; code < space.prior.size(); ++code)
      if (space.prior[Lit::from_code(code)] == kImpossible) given_.push_back(~Lit::from_code(code));
    std::erase_if(given_, [&](Lit lit) { return !space.can_assert(lit); });
  }
  Counter::Request request = space.counting(recorded);
  request.given = given_;
  request.expected_work = expected_work;
  counter_.emplace(std::move(request));
}

Outcome Exact::compile(std::uint64_t work_limit) {
  if (measure_) return Outcome::satisfiable;
  const Outcome outcome = counter_->compile(work_limit);
  if (outcome != Outcome::satisfiable) return outcome;
  circuit_ = counter_->take_circuit();
  counter_.reset();
  measure_.emplace(circuit_, space_.theory.var_count);
  if (space_.is_generative || space_.coins.empty()) return outcome;

  // With all possible sides equally likely, a rare outcome without a model still shows.
  PerLit<double> even(log_weights_.size());
  for (const auto sides : space_.coins) {
    const auto possible =
        std::ranges::count_if(sides, [](const Side& side) { return side.probability > 0; });
    for (const Side& side : sides)
      even[side.lit] = side.probability > 0 ? -std::log(possible) : kImpossible;
  }
  coins_are_independent_ = measure_->weigh(even) > -1e-12 * (10 + space_.coins.size());
  return outcome;
}

bool Exact::fit_to(Aims& aims, std::uint64_t work_limit) {
  if (!space_.needs_fit()) return true;
  FitLimits limits{.steps = 60, .work = work_limit, .interrupt = &space_.interrupt};
  Fit fitted = fit(*measure_, aims.demands(), log_weights_, limits);
  if (!fitted.converged) {
    if (measure_->work() > work_limit || !aims.make_feasible(&*measure_)) return false;
    log_weights_ = space_.prior;
    // A side that cannot come up by its own odds may have to stand in for one that has no model.
    for (const Side& side : space_.coins.items())
      if (side.probability == 0) log_weights_[side.lit] = 0;
    limits.steps = 300;
    fitted = fit(*measure_, aims.demands(), log_weights_, limits);
    if (!fitted.converged) return false;
  }
  near_face_ = std::move(fitted.near_face);
  aims.check_conditions(measure_->marginals());
  return true;
}

double Exact::weigh_evidence(PerLit<double> log_weights) {
  const double total = measure_->weigh(log_weights);
  if (space_.evidence.empty() || total == kImpossible) return total == kImpossible ? total : 0;
  for (const Lit lit : space_.evidence) log_weights[~lit] = kImpossible;
  return measure_->weigh(log_weights) - total;
}

double Exact::condition() {
  // Evidence that goes on losing mass on the way to the face has none there.
  const double on_the_way = near_face_.empty() ? kImpossible : weigh_evidence(near_face_);
  const double log_probability = weigh_evidence(log_weights_);
  return log_probability < on_the_way - 5 ? kImpossible : log_probability;
}

}  // namespace tiltsat
