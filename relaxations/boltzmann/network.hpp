#pragma once

#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "solver/literal.hpp"
#include "solver/ragged.hpp"

namespace tiltsat {

// The activation of a hidden unit whose term is true; each false literal takes 1 from it.
inline constexpr double kMargin = 0.5;

inline double softplus(double t) {
  constexpr double kFlat = 37;  // Beyond it, a double cannot tell the difference.
  return std::max(t, 0.0) + (std::abs(t) < kFlat ? std::log1p(std::exp(-std::abs(t))) : 0);
}
inline double sigmoid(double t) { return 1 / (1 + std::exp(-t)); }

// A restricted Boltzmann machine with a hidden unit for each term of some strict DNFs (Tran and
// Garcez, 2023). Terms that share a literal are neighbours, so weights are stored as runs, and a
// clause takes linear space though its terms have quadratically many literals.
//
// A point has a value in [0, 1] for each variable, then for each helper. Here Var 0 is the first.
struct Network {
  // The terms from `begin` to before `end` hold `lit`.
  struct Run {
    Lit lit;
    std::uint32_t begin;
    std::uint32_t end;
  };

  std::uint32_t width() const { return variables + helpers.size(); }
  std::uint32_t unit_count() const { return static_cast<std::uint32_t>(formula_of.size()); }
  double confidence_of(std::uint32_t unit) const { return confidences[formula_of[unit]]; }

  // Adds the terms "this is the first true literal" to the last formula.
  void add_clause(std::span<const Lit> lits);

  // Sets each helper to the product of its inputs, which is their conjunction at a corner.
  void define_helpers(std::span<double> point) const;
  // Passes the helpers' slopes on to their inputs.
  void pull_back(std::span<const double> point, std::span<double> slopes) const;

  void activate(std::span<const double> point, std::vector<double>& activations) const;
  // With the hidden units at their best.
  double least_energy(std::span<const double> activations) const;
  double free_energy(std::span<const double> activations) const;
  // Of the free energy, by the point and by the confidences. It overwrites the activations.
  void differentiate(std::span<double> activations, std::span<double> point_slopes,
                     std::span<double> confidence_slopes) const;

  std::uint32_t variables = 0;
  std::uint32_t dnf_count = 0;
  Ragged<Lit> helpers;  // Each names the conjunction of earlier literals.
  std::vector<Run> runs;
  std::vector<std::uint32_t> formula_of;  // Per hidden unit.
  std::vector<double> confidences;        // Per formula.
};

}  // namespace tiltsat
