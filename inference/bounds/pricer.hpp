#pragma once

#include <memory>

#include "inference/count/measure.hpp"
#include "inference/linear.hpp"
#include "solver/theory.hpp"

namespace tiltsat {

// Finds the corners of a set of distributions.
class Pricer {
 public:
  virtual ~Pricer() = default;

  // Looks for a corner where `score` exceeds `beaten`. `unsatisfiable` means that there is none.
  virtual Outcome improve(const Linear& score, double beaten) = 0;
  // At the corner found last.
  virtual double probability(Lit lit) = 0;
};

// A corner is a model. With `coins_stay` it is a choice of one model for each outcome of the coins,
// whose odds are those of `measure`.
std::unique_ptr<Pricer> make_circuit_pricer(const Measure& measure, bool coins_stay);
std::unique_ptr<Pricer> make_solver_pricer(const Theory& theory, const Interrupt& interrupt);

}  // namespace tiltsat
