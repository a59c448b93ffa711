#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "relaxations/boltzmann/network.hpp"
#include "solver/interrupt.hpp"

namespace tiltsat {

// A point of a network that moves one coordinate at a time, and what that does to the free energy.
class Landscape {
 public:
  // `clamped` has a value per variable, or NaN for one that is free. It may be empty.
  Landscape(const Network& network, std::span<const double> clamped);

  std::span<const std::uint32_t> free_coordinates() const { return free_; }
  std::span<const double> point() const { return point_; }
  double free_energy() const { return free_energy_; }
  // Counts the hidden units visited.
  std::uint64_t work() const { return work_; }

  // The change in free energy if coordinate `i` took this value.
  double propose(std::uint32_t i, double value);
  // Makes the move that was last proposed.
  void accept();

  // The free energy is concave, so along each axis it is least at an end. This goes to such ends
  // until no flip gains.
  void descend(const Interrupt& interrupt);
  void jump(std::span<const double> point);

 private:
  struct Unit {
    double activation;
    double confidence;
    double softplus;
  };

  const Network& network_;
  Ragged<Network::Run> runs_;  // Per coordinate.
  std::vector<std::uint32_t> free_;
  std::vector<double> point_;
  std::vector<Unit> units_;
  double free_energy_ = 0;
  std::uint64_t work_ = 0;

  std::uint32_t moved_ = 0;
  double moved_to_ = 0;
  double change_ = 0;
  std::vector<double> proposed_;  // The softplus of each unit that the move touches.
};

}  // namespace tiltsat
