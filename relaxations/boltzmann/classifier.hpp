#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "relaxations/boltzmann/network.hpp"
#include "solver/interrupt.hpp"

namespace tiltsat {

struct TrainingOptions {
  std::uint64_t epochs;
  std::uint64_t batch;
  double rate;
  double decay;  // The weight of the free units' squared weights, against the summed loss.
  std::uint64_t seed;
  const Interrupt* interrupt = &kNeverInterrupted;
};

// A discriminative Boltzmann machine on some examples: p(y | x) is proportional to exp(-F(x, y)).
// Its hidden units are those of the rules, which learn only a confidence each and so stay readable,
// and free ones, which learn all their weights.
//
// The parameters are a row of weights to the free units for each feature, then for each class; a
// bias per class; and a confidence per rule. The class rows also serve as the units' biases.
class Classifier {
 public:
  // `examples` has rows of `features` values. The variables of `rules` are those, then one that is
  // true for the second class, then one per class.
  Classifier(const Network& rules, std::span<const double> examples, std::size_t features,
             std::size_t classes, std::size_t free_units);

  std::size_t parameter_count() const { return first_confidence() + rules_.confidences.size(); }
  // A row per example.
  std::vector<double> log_probabilities(std::span<const double> parameters);
  // Adds the slopes of -log p(label | example) to `slopes`.
  void add_slopes(std::span<const double> parameters, std::size_t example, std::uint32_t label,
                  std::span<double> slopes);
  // By Adam, from small random weights and the rules' own confidences.
  std::vector<double> train(std::span<const std::uint32_t> labels, const TrainingOptions& options);

 private:
  struct Feature {
    std::uint32_t column;
    double value;
  };
  // A rule's unit whose activation depends on the class. The others cancel out.
  struct Vote {
    std::uint32_t rule;
    double activation;
  };

  std::size_t first_bias() const { return (features_ + classes_) * free_units_; }
  std::size_t first_confidence() const { return first_bias() + classes_; }
  void add_votes(std::span<const double> example);
  void score(std::span<const double> parameters, std::size_t example);

  const Network& rules_;
  std::size_t features_;
  std::size_t classes_;
  std::size_t free_units_;
  Ragged<Feature> examples_;  // Without the zeros.
  Ragged<Vote> votes_;        // Per example and class.

  // Of the example that was scored last.
  std::vector<double> inputs_;  // Per class and free unit.
  std::vector<double> log_probabilities_;
};

}  // namespace tiltsat
