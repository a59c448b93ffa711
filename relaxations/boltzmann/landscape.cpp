#include "relaxations/boltzmann/landscape.hpp"

namespace tiltsat {

Landscape::Landscape(const Network& network, std::span<const double> clamped) : network_{network} {
  Ragged<Network::Run>::Entries entries;
  entries.reserve(network.runs.size());
  for (const Network::Run& run : network.runs) entries.emplace_back(index(run.lit.var()), run);
  runs_ = Ragged<Network::Run>::grouped(network.width(), entries);
  std::vector<double> start(network.width());
  for (std::uint32_t i = 0; i < start.size(); ++i) {
    if (i < clamped.size() && !std::isnan(clamped[i])) {
      start[i] = clamped[i];
    } else {
      free_.push_back(i);
    }
  }
  jump(start);
}

void Landscape::jump(std::span<const double> point) {
  point_.assign(point.begin(), point.end());
  network_.activate(point_, proposed_);
  units_.resize(network_.unit_count());
  free_energy_ = 0;
  for (std::uint32_t unit = 0; unit < units_.size(); ++unit) {
    const double confidence = network_.confidence_of(unit);
    units_[unit] = {proposed_[unit], confidence, softplus(confidence * proposed_[unit])};
    free_energy_ -= units_[unit].softplus;
  }
  work_ += units_.size() + point_.size();
}

double Landscape::propose(std::uint32_t i, double value) {
  moved_ = i;
  moved_to_ = value;
  change_ = 0;
  proposed_.clear();
  for (const auto& [lit, begin, end] : runs_[i]) {
    const double shift = lit.negated() ? point_[i] - value : value - point_[i];
    for (const Unit& unit : std::span{units_}.subspan(begin, end - begin))
      change_ += unit.softplus -
                 proposed_.emplace_back(softplus(unit.confidence * (unit.activation + shift)));
  }
  work_ += 1 + proposed_.size();
  return change_;
}

void Landscape::accept() {
  const double step = moved_to_ - point_[moved_];
  auto proposed = proposed_.begin();
  for (const auto& [lit, begin, end] : runs_[moved_]) {
    for (Unit& unit : std::span{units_}.subspan(begin, end - begin)) {
      unit.activation += lit.negated() ? -step : step;
      unit.softplus = *proposed++;
    }
  }
  point_[moved_] = moved_to_;
  free_energy_ += change_;
}

void Landscape::descend(const Interrupt& interrupt) {
  constexpr double kRoundingNoise = 1e-9;
  constexpr int kMostSweeps = 100;
  bool moved = true;
  for (int sweep = 0; moved && sweep < kMostSweeps && !interrupt.raised(); ++sweep) {
    moved = false;
    for (const std::uint32_t i : free_) {
      if (point_[i] != std::round(point_[i])) {
        propose(i, std::round(point_[i]));
        accept();
        moved = true;
      }
      if (propose(i, 1 - point_[i]) > -kRoundingNoise) continue;
      accept();
      moved = true;
    }
  }
}

}  // namespace tiltsat
