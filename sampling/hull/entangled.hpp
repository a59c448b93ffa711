#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solver/search/solver.hpp"

namespace tiltsat {

// The parameters that constraints are known to tie together. Only these need the hull; the others
// may be thousands, and are treated as free until the solver objects.
class Entangled {
 public:
  Entangled(Solver& solver, std::span<const Lit> parameters);

  bool contains(std::uint32_t parameter) const { return members_[parameter]; }
  std::vector<std::uint32_t> members() const;
  void add_all() { members_.assign(members_.size(), true); }

  // Solves under `assumptions`, which are over parameters. If they clash, the parameters to blame
  // join the set and the result is `unsatisfiable`.
  Outcome try_values(std::span<const Lit> assumptions);

 private:
  Solver& solver_;
  PerVar<std::uint32_t> parameter_of_;
  std::vector<bool> members_;
};

template <class T>
std::vector<T> select(std::span<const T> items, std::span<const std::uint32_t> indices) {
  std::vector<T> chosen;
  chosen.reserve(indices.size());
  for (const std::uint32_t i : indices) chosen.push_back(items[i]);
  return chosen;
}

}  // namespace tiltsat
