#pragma once

#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include "inference/estimate/lane_values.hpp"
#include "inference/estimate/proposal.hpp"

namespace tiltsat {

// What lanes cannot work out about the rest of a model, asked one lane at a time and remembered.
class Completions {
 public:
  explicit Completions(const Proposal& proposal);

  // Those of the lanes whose counted steps belong to a model.
  Mask completable(Batch& batch, const Mask& lanes);
  // The model for one such lane, or null after an interrupt.
  const Trail* complete(const Batch& batch, std::uint32_t lane);

  // Divides the weight of each live lane by the number of models with its outcome of the coins.
  void share_out(const Batch& batch, LaneValues& log_weights);

  // Whether a question was too hard, so that some weight is wrong.
  bool has_failed() const { return has_failed_; }
  std::uint64_t work() const;

 private:
  using Memo = std::unordered_map<std::uint64_t, float>;

  template <class Ask, class Use>
  void for_each_lane(const Batch& batch, std::span<const Lit> columns, Memo& memo, Ask ask,
                     Use use);
  std::span<const Lit> values_in(const Batch& batch, std::uint32_t lane,
                                 std::span<const Lit> columns);

  const Proposal& proposal_;
  std::vector<Lit> counted_;
  std::vector<Lit> sides_;
  std::vector<Lit> values_;
  std::unique_ptr<Solver> solver_;
  std::optional<Counter> counter_;
  Memo has_model_;
  Memo log_counts_;
  std::uint64_t lookups_ = 0;
  bool has_failed_ = false;
};

}  // namespace tiltsat
