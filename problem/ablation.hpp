#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tiltsat {

// Where a run stood after some number of models.
struct TracePoint {
  std::uint64_t models;
  double seconds;
  std::uint64_t conflicts;
  double cost;
  double worst_error;
  std::uint64_t distinct;

  static constexpr std::array<std::string_view, 6> kNames{"models", "seconds",     "conflicts",
                                                          "cost",   "worst_error", "distinct"};
  std::array<double, kNames.size()> values() const {
    return {
        static_cast<double>(models),  seconds, static_cast<double>(conflicts), cost, worst_error,
        static_cast<double>(distinct)};
  }
};

struct AblationRun {
  std::string file;
  std::string policy;
  std::uint64_t seed;
  bool reached = false;  // The threshold, at the last point of the trace.
  bool is_unsatisfiable = false;
  std::vector<TracePoint> trace = {};
};

struct Quartiles {
  double lower;
  double median;
  double upper;
};

// The runs of one policy on one file, each as it ended.
struct AblationRow {
  std::string file;
  std::string policy;
  std::uint32_t runs = 0;
  std::uint32_t reached = 0;
  std::array<Quartiles, TracePoint::kNames.size()> figures = {};
};

// In the order of the runs. Those without a model are left out.
std::vector<AblationRow> summarize(std::span<const AblationRun> runs);

}  // namespace tiltsat
