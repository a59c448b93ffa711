#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace tiltsat {

// How many of a sample's models make each parameter true.
struct Tally {
  explicit Tally(std::size_t parameters) : counts(parameters) {}

  std::vector<std::uint64_t> counts;
  std::uint64_t size = 0;

  double frequency(std::size_t parameter) const {
    return size == 0 ? 0 : static_cast<double>(counts[parameter]) / static_cast<double>(size);
  }
  std::vector<double> frequencies() const {
    std::vector<double> all(counts.size());
    for (std::size_t i = 0; i < all.size(); ++i) all[i] = frequency(i);
    return all;
  }
  // How many more true models the parameter would need in order to have the frequency `rate`.
  double deficit(std::size_t parameter, double rate) const {
    return static_cast<double>(size) * rate - static_cast<double>(counts[parameter]);
  }

  void deficits(std::span<const double> rates, std::vector<double>& out) const {
    out.resize(rates.size());
    for (std::size_t i = 0; i < rates.size(); ++i) out[i] = deficit(i, rates[i]);
  }

  // Adds one model, in which `holds` tells the value of each counted item.
  template <class Items, class Holds>
  void record(const Items& counted, Holds holds) {
    for (std::size_t i = 0; i < counts.size(); ++i) counts[i] += holds(counted[i]) ? 1 : 0;
    ++size;
  }

  void clear() {
    counts.assign(counts.size(), 0);
    size = 0;
  }
  Tally& operator+=(const Tally& other) {
    for (std::size_t i = 0; i < counts.size(); ++i) counts[i] += other.counts[i];
    size += other.size;
    return *this;
  }
};

}  // namespace tiltsat
