#pragma once

#include <memory>
#include <span>
#include <vector>

#include "inference/bounds/pricer.hpp"

class ClpSimplex;

namespace tiltsat {

// The distributions that meet some demands, explored by column generation: a linear program mixes
// the corners found so far, and its duals tell the pricer which corner would help.
class Polytope {
 public:
  // Objectives may refer to the `watched` literals only.
  Polytope(std::span<const Demand> demands, std::vector<Lit> watched, Pricer& pricer,
           const Interrupt& interrupt = kNeverInterrupted);
  ~Polytope();

  // Whether some mixture comes within `slack` of every demand. If not, it ends at a nearest one.
  Outcome approach(double slack);
  // After `approach` has succeeded: moves to where Σ objective[i] · P(watched[i]) is greatest.
  // False if a limit struck.
  bool maximize(std::span<const double> objective);

  // At the current mixture.
  std::vector<double> sums() const;
  double probability(std::size_t watched) const;

  struct Conflict {
    std::vector<std::size_t> demands;
    bool is_minimal = true;
  };
  // After `approach` has failed: demands that cannot hold together.
  Conflict conflict();

 private:
  int first_corner() const { return 2 * static_cast<int>(demands_.size()); }
  bool generate(std::span<const double> objective);
  void add_corner(std::span<const double> objective);
  bool climb(std::span<const double> objective);
  Outcome verdict();

  std::vector<Demand> demands_;
  std::vector<Lit> watched_;
  Pricer& pricer_;
  const Interrupt& interrupt_;
  std::unique_ptr<ClpSimplex> program_;       // Two columns of error per demand, then the corners.
  std::vector<std::vector<double>> corners_;  // The probabilities of the watched literals.
};

}  // namespace tiltsat
