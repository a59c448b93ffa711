#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "solver/literal.hpp"

namespace tiltsat {

// The conjunction of clauses over at most six variables, one bit per assignment.
class TruthTable {
 public:
  // Leaves out `omitted`. A clause that needs a seventh variable is skipped.
  void conjoin(std::span<const Lit> clause, Var omitted) {
    static constexpr std::array<std::uint64_t, 6> kColumns{0xaaaaaaaaaaaaaaaa, 0xcccccccccccccccc,
                                                           0xf0f0f0f0f0f0f0f0, 0xff00ff00ff00ff00,
                                                           0xffff0000ffff0000, 0xffffffff00000000};
    std::size_t used = used_;
    std::uint64_t satisfied = 0;
    for (const Lit lit : clause) {
      if (lit.var() == omitted) continue;
      std::size_t column = 0;
      while (column < used && vars_[column] != lit.var()) ++column;
      if (column == kColumns.size()) return;
      if (column == used) vars_[used++] = lit.var();
      satisfied |= lit.negated() ? ~kColumns[column] : kColumns[column];
    }
    used_ = used;
    rows_ &= satisfied;
  }
  bool unsatisfiable() const { return rows_ == 0; }

 private:
  std::array<Var, 6> vars_{};
  std::size_t used_ = 0;
  std::uint64_t rows_ = ~std::uint64_t{0};
};

}  // namespace tiltsat
