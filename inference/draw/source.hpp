#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "cost/tally.hpp"
#include "sampling/task.hpp"
#include "solver/lanes/batch.hpp"

namespace tiltsat {

// Draws models from a distribution, on one thread.
class ModelSource {
 public:
  virtual ~ModelSource() = default;
  // Appends at most `count` models, which is at most one per lane, and counts the task's literals.
  // False if it can draw no more.
  virtual bool draw(std::uint32_t count, ModelRows& rows, Tally& tally) = 0;
};

// Makes one source per thread.
struct Sources {
  std::function<std::unique_ptr<ModelSource>(std::uint64_t seed)> make;
  std::uint64_t work_per_batch;
};

inline void deliver_batch(const Batch& batch, const Task& task, ModelRows& rows, Tally& tally) {
  batch.extract(task.columns, rows);
  batch.count(task.counted, tally.counts);
  tally.size += batch.alive().count();
}

}  // namespace tiltsat
