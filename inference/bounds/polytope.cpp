#include "inference/bounds/polytope.hpp"

#include <ClpSimplex.hpp>
#include <cmath>

#include "sampling/hull/cholesky.hpp"

namespace tiltsat {
namespace {

constexpr double kAccuracy = 1e-9;
constexpr std::uint64_t kMostEntries = 30'000'000'000;  // Rows times columns, over all solves.

}  // namespace

Polytope::Polytope(std::span<const Demand> demands, std::vector<Lit> watched, Pricer& pricer,
                   const Interrupt& interrupt)
    : demands_{demands.begin(), demands.end()},
      watched_{std::move(watched)},
      pricer_{pricer},
      interrupt_{interrupt},
      program_{std::make_unique<ClpSimplex>()} {
  const int rows = static_cast<int>(demands.size());
  program_->setLogLevel(0);
  program_->scaling(0);
  program_->setPrimalTolerance(kAccuracy / 10);
  program_->setDualTolerance(kAccuracy / 10);
  program_->resize(rows + 1, 0);
  program_->setRowBounds(rows, 1, 1);
  for (int row = 0; row < rows; ++row)
    for (const double sign : {1.0, -1.0}) program_->addColumn(1, &row, &sign, 0, COIN_DBL_MAX, 1);
}

Polytope::~Polytope() = default;

void Polytope::add_corner(std::span<const double> objective) {
  std::vector<double>& corner = corners_.emplace_back();
  for (const Lit lit : watched_) corner.push_back(pricer_.probability(lit));
  std::vector<int> rows{static_cast<int>(demands_.size())};
  std::vector<double> entries{1};
  for (std::size_t row = 0; row < demands_.size(); ++row) {
    double sum = 0;
    for (const auto [lit, coefficient] : demands_[row].sum)
      sum += coefficient * pricer_.probability(lit);
    if (sum == 0) continue;
    rows.push_back(static_cast<int>(row));
    entries.push_back(sum);
  }
  program_->addColumn(static_cast<int>(rows.size()), rows.data(), entries.data(), 0, COIN_DBL_MAX,
                      objective.empty() ? 0 : -dot(objective, corner));
}

bool Polytope::generate(std::span<const double> objective) {
  for (std::uint64_t entries = 0; entries < kMostEntries && !interrupt_.raised();) {
    program_->primal();
    if (!program_->isProvenOptimal()) return false;
    entries += (100 + demands_.size()) * (1000 + demands_.size() + corners_.size()) *
               (1 + program_->numberIterations());

    const double* const duals = program_->dualRowSolution();
    Linear score;
    for (std::size_t i = 0; i < objective.size(); ++i)
      if (objective[i] != 0) score.push_back({watched_[i], objective[i]});
    for (std::size_t row = 0; row < demands_.size(); ++row)
      for (const auto [lit, coefficient] : demands_[row].sum)
        if (duals[row] != 0) score.push_back({lit, duals[row] * coefficient});
    double size = 1;
    for (const Summand& summand : score) size = std::max(size, std::abs(summand.coefficient) / 100);
    const Outcome outcome = pricer_.improve(score, kAccuracy * size - duals[demands_.size()]);
    if (outcome != Outcome::satisfiable) return outcome == Outcome::unsatisfiable;
    add_corner(objective);
  }
  return false;
}

Outcome Polytope::verdict() {
  if (!generate({})) return Outcome::unknown;
  return program_->objectiveValue() <= 10 * kAccuracy ? Outcome::satisfiable
                                                      : Outcome::unsatisfiable;
}

Outcome Polytope::approach(double slack) {
  if (corners_.empty()) {
    if (pricer_.improve({{kTrue}}, 0) != Outcome::satisfiable) return Outcome::unknown;
    add_corner({});
  }
  for (std::size_t row = 0; row < demands_.size(); ++row)
    program_->setRowBounds(static_cast<int>(row), demands_[row].value - slack,
                           demands_[row].value + slack);
  return demands_.empty() ? Outcome::satisfiable : verdict();
}

bool Polytope::maximize(std::span<const double> objective) {
  if (demands_.empty()) return climb(objective);
  // The errors may stay as small as they are.
  for (int column = 0; column < first_corner(); ++column) {
    if (program_->objective()[column] == 0) continue;
    program_->setColumnUpper(column, std::max(program_->primalColumnSolution()[column], 0.0));
    program_->setObjectiveCoefficient(column, 0);
  }
  for (std::size_t i = 0; i < corners_.size(); ++i)
    program_->setObjectiveCoefficient(first_corner() + static_cast<int>(i),
                                      -dot(objective, corners_[i]));
  return generate(objective);
}

// Without demands the best corner is the answer, at any scale of the objective.
bool Polytope::climb(std::span<const double> objective) {
  Linear score;
  for (std::size_t i = 0; i < objective.size(); ++i)
    if (objective[i] != 0) score.push_back({watched_[i], objective[i]});
  for (std::vector<double>& corner = corners_.front(); !interrupt_.raised();) {
    const double reached = dot(objective, corner);
    const Outcome outcome = pricer_.improve(score, reached + kAccuracy * (1 + std::abs(reached)));
    if (outcome != Outcome::satisfiable) return outcome == Outcome::unsatisfiable;
    for (std::size_t i = 0; i < watched_.size(); ++i) corner[i] = pricer_.probability(watched_[i]);
    if (dot(objective, corner) <= reached) return true;
  }
  return false;
}

std::vector<double> Polytope::sums() const {
  std::vector<double> result;
  result.reserve(demands_.size());
  const double* const columns = program_->getColSolution();
  for (std::size_t row = 0; row < demands_.size(); ++row)
    result.push_back(program_->getRowActivity()[row] - columns[2 * row] + columns[2 * row + 1]);
  return result;
}

double Polytope::probability(std::size_t watched) const {
  if (demands_.empty()) return corners_.front()[watched];
  double sum = 0;
  for (std::size_t i = 0; i < corners_.size(); ++i)
    if (const double mass = program_->getColSolution()[first_corner() + i]; mass > kAccuracy)
      sum += mass * corners_[i][watched];
  return sum;
}

// The duals name a conflict. Each demand in it is then dropped for good if the rest still conflict.
Polytope::Conflict Polytope::conflict() {
  std::vector<int> suspects;
  for (int row = 0; row < std::ssize(demands_); ++row) {
    if (std::abs(program_->dualRowSolution()[row]) > kAccuracy) {
      suspects.push_back(row);
    } else {
      program_->setRowBounds(row, -COIN_DBL_MAX, COIN_DBL_MAX);
    }
  }
  Conflict result;
  for (const int row : suspects) {
    const std::pair bounds{program_->rowLower()[row], program_->rowUpper()[row]};
    program_->setRowBounds(row, -COIN_DBL_MAX, COIN_DBL_MAX);
    const Outcome outcome = verdict();
    if (outcome == Outcome::unsatisfiable) continue;
    result.is_minimal &= outcome == Outcome::satisfiable;
    result.demands.push_back(row);
    program_->setRowBounds(row, bounds.first, bounds.second);
  }
  return result;
}

}  // namespace tiltsat
