#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "relaxations/boltzmann/network.hpp"

namespace tiltsat {

// A network's energies as functions of its variables alone: the helpers follow from those.
class Probe {
 public:
  explicit Probe(const Network& network) : network_{network}, point_(network.width()) {}

  void move_to(std::span<const double> variables) {
    std::ranges::copy(variables, point_.begin());
    network_.define_helpers(point_);
    network_.activate(point_, activations_);
  }

  std::span<const double> activations() const { return activations_; }
  // At a corner. A strict DNF has at most one true term, so counting them is enough.
  bool is_model() const {
    return std::ranges::count_if(activations_, [](double a) { return a > 0; }) ==
           network_.dnf_count;
  }
  double least_energy() const { return network_.least_energy(activations_); }
  double free_energy() const { return network_.free_energy(activations_); }

  // Adds the free energy's slopes, times `scale`. Call it last before the next move.
  void add_slopes(double scale, std::span<double> by_variable, std::span<double> by_confidence) {
    point_slopes_.resize(point_.size());
    confidence_slopes_.resize(network_.confidences.size());
    network_.differentiate(activations_, point_slopes_, confidence_slopes_);
    network_.pull_back(point_, point_slopes_);
    for (std::size_t i = 0; i < by_variable.size(); ++i) by_variable[i] += scale * point_slopes_[i];
    for (std::size_t i = 0; i < by_confidence.size(); ++i)
      by_confidence[i] += scale * confidence_slopes_[i];
  }

 private:
  const Network& network_;
  std::vector<double> point_;
  std::vector<double> activations_;
  std::vector<double> point_slopes_;
  std::vector<double> confidence_slopes_;
};

}  // namespace tiltsat
