#include "relaxations/boltzmann/classifier.hpp"

#include <algorithm>
#include <numeric>

#include "relaxations/boltzmann/probe.hpp"
#include "solver/random.hpp"

namespace tiltsat {
namespace {

class Adam {
 public:
  explicit Adam(std::size_t size) : means_(size), squares_(size) {}

  void step(std::span<double> parameters, std::span<const double> slopes, double rate) {
    mean_weight_ += 0.1 * (1 - mean_weight_);
    square_weight_ += 0.001 * (1 - square_weight_);
    const double length = rate * std::sqrt(square_weight_) / mean_weight_;
    for (std::size_t i = 0; i < parameters.size(); ++i) {
      means_[i] += 0.1 * (slopes[i] - means_[i]);
      squares_[i] += 0.001 * (slopes[i] * slopes[i] - squares_[i]);
      parameters[i] -= length * means_[i] / (std::sqrt(squares_[i]) + 1e-8);
    }
  }

 private:
  std::vector<double> means_;
  std::vector<double> squares_;
  double mean_weight_ = 0;
  double square_weight_ = 0;
};

}  // namespace

Classifier::Classifier(const Network& rules, std::span<const double> examples, std::size_t features,
                       std::size_t classes, std::size_t free_units)
    : rules_{rules}, features_{features}, classes_{classes}, free_units_{free_units} {
  assert(rules.variables == features + 1 + classes);
  std::vector<Feature> row;
  for (std::size_t start = 0; start < examples.size(); start += features) {
    const auto example = examples.subspan(start, features);
    row.clear();
    for (std::uint32_t column = 0; column < features; ++column)
      if (example[column] != 0) row.push_back({column, example[column]});
    examples_.push(row);
    add_votes(example);
  }
}

void Classifier::add_votes(std::span<const double> example) {
  // A term that fails by this much has no say at any useful confidence.
  constexpr double kSilent = -3;
  std::vector<std::vector<double>> activations(classes_);
  Probe probe{rules_};
  std::vector<double> point(example.begin(), example.end());
  for (std::size_t label = 0; label < classes_; ++label) {
    point.resize(features_);
    point.resize(rules_.variables);
    point[features_] = label == 1 ? 1 : 0;
    point[features_ + 1 + label] = 1;
    probe.move_to(point);
    activations[label].assign(probe.activations().begin(), probe.activations().end());
  }
  std::vector<std::vector<Vote>> votes(classes_);
  for (std::uint32_t unit = 0; unit < rules_.unit_count(); ++unit) {
    const auto [least, most] = std::ranges::minmax_element(
        activations, {}, [&](const std::vector<double>& row) { return row[unit]; });
    if ((*most)[unit] < kSilent || (*most)[unit] - (*least)[unit] < 1e-9) continue;
    for (std::size_t label = 0; label < classes_; ++label)
      votes[label].push_back({rules_.formula_of[unit], activations[label][unit]});
  }
  for (const auto& row : votes) votes_.push(row);
}

void Classifier::score(std::span<const double> parameters, std::size_t example) {
  std::vector<double> shared(free_units_);
  for (const auto [column, value] : examples_[example])
    for (std::size_t unit = 0; unit < free_units_; ++unit)
      shared[unit] += value * parameters[column * free_units_ + unit];
  inputs_.clear();
  log_probabilities_.clear();
  for (std::size_t label = 0; label < classes_; ++label) {
    double sum = parameters[first_bias() + label];
    const auto weights = parameters.subspan((features_ + label) * free_units_);
    for (std::size_t unit = 0; unit < free_units_; ++unit)
      sum += softplus(inputs_.emplace_back(shared[unit] + weights[unit]));
    for (const auto [rule, activation] : votes_[example * classes_ + label])
      sum += softplus(parameters[first_confidence() + rule] * activation);
    log_probabilities_.push_back(sum);
  }
  const double most = std::ranges::max(log_probabilities_);
  double total = 0;
  for (const double sum : log_probabilities_) total += std::exp(sum - most);
  for (double& sum : log_probabilities_) sum -= most + std::log(total);
}

std::vector<double> Classifier::log_probabilities(std::span<const double> parameters) {
  std::vector<double> rows;
  for (std::size_t example = 0; example < examples_.size(); ++example) {
    score(parameters, example);
    rows.insert(rows.end(), log_probabilities_.begin(), log_probabilities_.end());
  }
  return rows;
}

void Classifier::add_slopes(std::span<const double> parameters, std::size_t example,
                            std::uint32_t label, std::span<double> slopes) {
  score(parameters, example);
  std::vector<double> shared(free_units_);
  for (std::size_t other = 0; other < classes_; ++other) {
    const double error = std::exp(log_probabilities_[other]) - (other == label ? 1 : 0);
    slopes[first_bias() + other] += error;
    for (std::size_t unit = 0; unit < free_units_; ++unit) {
      const double slope = error * sigmoid(inputs_[other * free_units_ + unit]);
      slopes[(features_ + other) * free_units_ + unit] += slope;
      shared[unit] += slope;
    }
    for (const auto [rule, activation] : votes_[example * classes_ + other])
      slopes[first_confidence() + rule] +=
          error * activation * sigmoid(parameters[first_confidence() + rule] * activation);
  }
  for (const auto [column, value] : examples_[example])
    for (std::size_t unit = 0; unit < free_units_; ++unit)
      slopes[column * free_units_ + unit] += value * shared[unit];
}

std::vector<double> Classifier::train(std::span<const std::uint32_t> labels,
                                      const TrainingOptions& options) {
  Random random{options.seed};
  std::vector<double> parameters(first_confidence());
  for (std::size_t i = 0; i < first_bias(); ++i) parameters[i] = 0.2 * (random.uniform() - 0.5);
  parameters.insert(parameters.end(), rules_.confidences.begin(), rules_.confidences.end());

  std::vector<std::size_t> order(labels.size());
  std::iota(order.begin(), order.end(), 0);
  std::vector<double> slopes(parameters.size());
  const auto confidences = std::span{parameters}.subspan(first_confidence());
  Adam adam{first_confidence()};
  Adam rules_adam{confidences.size()};
  for (std::uint64_t epoch = 0; epoch < options.epochs; ++epoch) {
    random.shuffle(std::span{order});
    const double rate =
        options.rate * (1 - static_cast<double>(epoch) / static_cast<double>(options.epochs));
    for (std::span<const std::size_t> rest = order; !rest.empty();) {
      if (options.interrupt->raised()) return parameters;
      const auto batch = rest.first(std::min<std::size_t>(options.batch, rest.size()));
      rest = rest.subspan(batch.size());
      const double decay =
          options.decay * static_cast<double>(batch.size()) / static_cast<double>(order.size());
      for (std::size_t i = 0; i < slopes.size(); ++i)
        slopes[i] = i < first_bias() ? decay * parameters[i] : 0;
      for (const std::size_t example : batch)
        add_slopes(parameters, example, labels[example], slopes);
      adam.step(std::span{parameters}.first(first_confidence()), slopes, rate);
      // At the same rate, the many free weights would explain the data before any rule could.
      rules_adam.step(confidences, std::span{slopes}.subspan(first_confidence()), 10 * rate);
      for (double& confidence : confidences) confidence = std::max(confidence, 0.0);
    }
  }
  return parameters;
}

}  // namespace tiltsat
