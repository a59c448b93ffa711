#include "api/maxsat.hpp"

#include "relaxations/maxsat/hybrid.hpp"
#include "relaxations/maxsat/lbm.hpp"

namespace tiltsat {

MaxSatResult maxsat(const WeightedCnf& cnf, const MaxSatOptions& options) {
  Incumbent best{cnf, options};
  if (!best.is_final())
    (options.method == MaxSatMethod::lbm ? search_network : search_hybrid)(best);
  return std::move(best).result();
}

}  // namespace tiltsat
