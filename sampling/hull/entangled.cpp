#include "sampling/hull/entangled.hpp"

namespace tiltsat {

Entangled::Entangled(Solver& solver, std::span<const Lit> parameters)
    : solver_{solver}, parameter_of_(solver.trail().var_count()), members_(parameters.size()) {
  for (std::uint32_t i = 0; i < parameters.size(); ++i) parameter_of_[parameters[i].var()] = i;
}

std::vector<std::uint32_t> Entangled::members() const {
  std::vector<std::uint32_t> result;
  for (std::uint32_t i = 0; i < members_.size(); ++i)
    if (members_[i]) result.push_back(i);
  return result;
}

Outcome Entangled::try_values(std::span<const Lit> assumptions) {
  const Outcome outcome = solver_.solve({.assumptions = assumptions});
  if (outcome == Outcome::unsatisfiable)
    for (const Lit lit : solver_.core()) members_[parameter_of_[lit.var()]] = true;
  return outcome;
}

}  // namespace tiltsat
