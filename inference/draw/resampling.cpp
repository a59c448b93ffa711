#include "inference/draw/resampling.hpp"

#include <algorithm>

namespace tiltsat {
namespace {

class Resampling final : public ModelSource {
 public:
  Resampling(Importance& importance, const Task& task, std::uint64_t seed)
      : importance_{importance}, task_{task}, random_{seed} {}

  bool draw(std::uint32_t count, ModelRows& rows, Tally& tally) override {
    constexpr std::uint64_t kMostBarrenSweeps = 10'000;
    WeightedLanes& weighted = importance_.sweep();
    const std::uint64_t before = tally.size;
    for (std::uint32_t lane = 0; lane < kLaneCount; ++lane) {
      const double copies = std::min<double>(weighted.weight(lane) + random_.uniform(), count);
      for (auto left = static_cast<std::uint32_t>(copies);
           left > 0 && add(weighted, lane, rows, tally); --left)
        --count;
    }
    barren_sweeps_ = tally.size == before ? barren_sweeps_ + 1 : 0;
    return barren_sweeps_ < kMostBarrenSweeps && !importance_.has_failed();
  }

 private:
  bool add(WeightedLanes& weighted, std::uint32_t lane, ModelRows& rows, Tally& tally) const {
    const Batch& batch = weighted.lanes();
    const bool is_whole = test_bit(weighted.whole().words, lane);
    const Trail* const model = is_whole ? nullptr : weighted.completions().complete(batch, lane);
    if (!is_whole && model == nullptr) return false;
    const auto holds = [&](Lit lit) {
      return is_whole ? batch.is_true(lit, lane) : model->is_true(lit);
    };

    rows.append_where(task_.columns, holds);
    tally.record(task_.counted, holds);
    return true;
  }

  Importance& importance_;
  const Task& task_;
  Random random_;
  std::uint64_t barren_sweeps_ = 0;
};

}  // namespace

Sources resampling_of(Importance& importance, const Task& task) {
  const auto make = [&](std::uint64_t seed) {
    return std::make_unique<Resampling>(importance, task, seed);
  };
  return {make, importance.work_per_sweep()};
}

}  // namespace tiltsat
