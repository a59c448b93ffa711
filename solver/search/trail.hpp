#pragma once

#include <cassert>
#include <cstdint>
#include <span>
#include <vector>

#include "solver/literal.hpp"

namespace tiltsat {

enum class ClauseRef : std::uint32_t {};

// Why a literal is true.
class Reason {
 public:
  constexpr Reason() = default;  // A decision, or a unit at the root.
  static constexpr Reason binary(Lit other) { return {kBinary, other.code()}; }
  static constexpr Reason clause(ClauseRef ref) {
    return {kClause, static_cast<std::uint32_t>(ref)};
  }
  static constexpr Reason lazy(std::uint32_t propagator, std::uint32_t hint) {
    return {kLazy + propagator, hint};
  }

  bool is_decision() const { return kind_ == kDecision; }
  bool is_binary() const { return kind_ == kBinary; }
  bool is_clause() const { return kind_ == kClause; }
  bool is_lazy() const { return kind_ >= kLazy; }

  const Lit& other() const { return data_; }
  ClauseRef ref() const { return ClauseRef{data_.code()}; }
  std::uint32_t propagator() const { return kind_ - kLazy; }
  std::uint32_t hint() const { return data_.code(); }

 private:
  static constexpr std::uint32_t kDecision = 0, kBinary = 1, kClause = 2, kLazy = 3;
  constexpr Reason(std::uint32_t kind, std::uint32_t data)
      : kind_{kind}, data_{Lit::from_code(data)} {}

  std::uint32_t kind_ = kDecision;
  Lit data_;
};

// The partial assignment, in the order in which it was made.
class Trail {
 public:
  void grow(std::uint32_t var_count) {
    values_.resize(2 * std::size_t{var_count}, Value::open);
    origins_.resize(var_count);
    lits_.resize(var_count);
  }

  std::uint32_t var_count() const { return static_cast<std::uint32_t>(origins_.size()); }
  std::uint32_t size() const { return size_; }
  bool complete() const { return size_ == var_count(); }
  Lit operator[](std::uint32_t position) const { return lits_[position]; }
  std::span<const Lit> between(std::uint32_t first, std::uint32_t last) const {
    return {lits_.data() + first, lits_.data() + last};
  }
  std::span<const Lit> since(std::uint32_t position) const { return between(position, size_); }

  bool is_true(Lit lit) const { return values_[lit] == Value::holds; }
  bool is_false(Lit lit) const { return values_[lit] == Value::fails; }
  bool is_open(Lit lit) const { return values_[lit] == Value::open; }
  bool is_fixed(Lit lit) const { return !is_open(lit) && level(lit) == 0; }

  // Copies the unassigned literals of a clause to `open`. False if the clause is already true.
  bool open_part(std::span<const Lit> clause, std::vector<Lit>& open) const {
    open.clear();
    for (const Lit lit : clause) {
      if (is_true(lit)) return false;
      if (is_open(lit)) open.push_back(lit);
    }
    return true;
  }

  // These three describe the variable of `lit`, which must be assigned.
  std::uint32_t level(Lit lit) const { return origins_[lit.var()].level; }
  std::uint32_t position(Lit lit) const { return origins_[lit.var()].position; }
  const Reason& reason(Lit lit) const { return origins_[lit.var()].reason; }
  void set_reason(Lit lit, Reason reason) { origins_[lit.var()].reason = reason; }

  std::uint32_t level() const { return level_; }
  // The size of the trail once all levels above `level` are undone.
  std::uint32_t end_of(std::uint32_t level) const {
    return level < level_ ? level_ends_[level] : size_;
  }

  void open_level() {
    level_ends_.push_back(size_);
    ++level_;
  }

  void assign(Lit lit, Reason reason) {
    assert(is_open(lit));
    values_[lit] = Value::holds;
    values_[~lit] = Value::fails;
    origins_[lit.var()] = {level_, size_, reason};
    lits_[size_++] = lit;
  }

  void backtrack(std::uint32_t level) {
    assert(level < level_);
    for (const Lit lit : since(level_ends_[level])) values_[lit] = values_[~lit] = Value::open;
    size_ = level_ends_[level];
    level_ends_.resize(level);
    level_ = level;
  }

  // Work stands in for time wherever a choice must be reproducible. A unit is about one visit to a
  // watch.
  void charge(std::uint64_t work) { work_ += work; }
  std::uint64_t work() const { return work_; }

 private:
  enum class Value : std::int8_t { fails = -1, open = 0, holds = 1 };
  struct Origin {
    std::uint32_t level = 0;
    std::uint32_t position = 0;
    Reason reason;
  };

  PerLit<Value> values_;
  PerVar<Origin> origins_;
  std::vector<Lit> lits_;
  std::vector<std::uint32_t> level_ends_;
  std::uint32_t size_ = 0;
  std::uint32_t level_ = 0;
  std::uint64_t work_ = 0;
};

}  // namespace tiltsat
