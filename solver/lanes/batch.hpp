#pragma once

#include <cstdint>
#include <span>

#include "solver/lanes/dispatch.hpp"
#include "solver/model_rows.hpp"

namespace tiltsat {

// Up to 512 assignments, one per bit of each variable's mask.
class Batch {
 public:
  Batch(std::uint32_t var_count, VectorWidth vectors) : vectors_{vectors}, values_(var_count) {}

  const Mask& alive() const { return alive_; }
  void set_alive(const Mask& lanes) { alive_ = lanes; }
  const Mask* values() const { return values_.data(); }
  bool is_true(Lit lit, std::uint32_t lane) const {
    return test_bit(values_[lit.var()].words, lane) != lit.negated();
  }

  // Kills all but the first `count` live lanes.
  void keep(std::uint32_t count);
  // Adds to `counts[i]` the number of live lanes in which `lits[i]` is true.
  void count(std::span<const Lit> lits, std::span<std::uint64_t> counts) const;
  // Appends one row per live lane.
  void extract(std::span<const Lit> columns, ModelRows& rows) const;

 protected:
  VectorWidth vectors_;
  PerVar<Mask> values_;
  Mask alive_;
};

}  // namespace tiltsat
