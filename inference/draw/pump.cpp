#include "inference/draw/pump.hpp"

#include <algorithm>

#include "solver/turns.hpp"

namespace tiltsat {
namespace {

struct Hand {
  std::unique_ptr<ModelSource> source;
  ModelRows rows;
  Tally tally;
  std::uint64_t ordered = 0;
  bool is_spent = false;
};

}  // namespace

Pumped pump(const Sources& sources, const Task& task, StopRule rule, const SampleOptions& options,
            ModelSink* sink, std::uint64_t most_models) {
  const std::uint64_t batches =
      std::clamp<std::uint64_t>(kWorkPerTurn / (sources.work_per_batch + 1), 1, 64);
  rule.stop_doubting();
  Random random{options.seed};
  std::vector<Hand> hands;
  while (hands.size() < options.threads)
    hands.push_back(
        {sources.make(random.bits()), ModelRows{task.columns.size()}, Tally{task.counted.size()}});

  Pumped result{Tally{task.counted.size()}, Verdict::go_on};
  std::uint64_t ordered = 0;
  const auto meet = [&](std::uint32_t k) {
    Hand& hand = hands[k];
    if (hand.ordered > 0) {
      ordered -= hand.ordered;
      result.tally += hand.tally;
      if (sink != nullptr) sink->write(hand.rows, {});
      if (sink != nullptr && options.progress)
        options.progress(result.tally.size,
                         [&] { return task.stated_cost(result.tally.frequencies()); });
      // Chance, not feedback, closes the gap to the targets here, so slow progress is no stall.
      if (const Verdict verdict = rule.judge(result.tally); verdict != Verdict::stalled)
        result.verdict = verdict;
      if (result.verdict == Verdict::go_on && hand.is_spent) result.verdict = Verdict::stalled;
      if (result.verdict == Verdict::go_on && result.tally.size >= most_models)
        result.verdict = Verdict::too_long;
    }
    hand.ordered = std::min(rule.horizon() - result.tally.size - ordered, batches * kLaneCount);
    ordered += hand.ordered;
    return result.verdict == Verdict::go_on && !options.interrupt->raised();
  };
  const auto work = [&](std::uint32_t k) {
    Hand& hand = hands[k];
    hand.rows.clear();
    hand.tally.clear();
    for (std::uint64_t batch = 0;
         batch < batches && hand.tally.size < hand.ordered && !hand.is_spent; ++batch) {
      const auto count = static_cast<std::uint32_t>(
          std::min<std::uint64_t>(hand.ordered - hand.tally.size, kLaneCount));
      hand.is_spent = !hand.source->draw(count, hand.rows, hand.tally);
    }
  };
  take_turns(options.threads, meet, work);
  return result;
}

}  // namespace tiltsat
