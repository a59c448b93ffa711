#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "solver/definitions.hpp"
#include "solver/lanes/mender.hpp"

namespace tiltsat {

// A theory laid out for one pass over its variables in a fixed order. Each clause sits in the
// bucket of its last literal, where all that it needs is known, so a pass visits it exactly once.
struct LanePlan {
  static constexpr std::uint32_t kNone = ~0U;
  static constexpr int kBiasDigits = 8;

  // Where the value comes from in lanes that the bucket leaves open.
  enum class Source : std::uint8_t { nothing, coin, biased_coin, quota, node };

  // The clauses that can force a literal, without that literal.
  struct Bucket {
    std::uint32_t binaries = 0;  // In `code` each is one literal,
    std::uint32_t others = 0;    // and each of these a length and its literals.
  };
  struct Step {
    Lit lit;
    Source source;
    std::uint32_t operand = 0;  // The bias, in units of 2^-kBiasDigits, or the quota or the node.
    Bucket forcing_true = {};
    Bucket forcing_false = {};
    std::uint32_t charges = 0;

    bool is_input() const { return source != Source::nothing && source != Source::node; }
  };
  // An inequality's slack, as a binary number with one mask per digit.
  struct Counter {
    std::uint32_t first_digit;
    std::uint32_t digits;
    Weight initial;
  };
  // What a counter loses where the step's literal, or else its negation, is false.
  struct Charge {
    Counter counter;
    Weight weight;
    bool negated;
  };
  // Steps up to `end` need no further loop; the component is derived after them.
  struct Stage {
    std::uint32_t end;
    std::uint32_t component;
  };

  std::uint32_t var_count = 0;
  std::vector<Lit> fixed;
  std::vector<Step> steps;
  std::vector<Stage> stages;
  std::vector<std::uint32_t> code;
  std::vector<Charge> charges;
  std::vector<Counter> counters;
  std::uint32_t digit_count = 0;
  const Loops* loops = nullptr;
  Ragged<std::uint32_t> supports_by_head;
  Ragged<std::uint32_t> supports_by_premise;
  std::shared_ptr<const Mender> mender;  // If set, it finishes what `Lanes::sweep` has started.

  // Replaces the buckets. Row l of `buckets` lists clauses, each as a length and its literals.
  void load_clauses(const PerLit<std::vector<std::uint32_t>>& buckets);

  // The cost of a pass, in the solver's units of work.
  std::uint64_t work() const;
};

// A plan without clauses. Quota i steers `steered[i]`, where that is an input.
LanePlan outline_plan(const Theory& theory, const Definitions& definitions,
                      std::span<const Lit> steered);

// A plan that tosses a coin or follows a quota for every variable, and leaves all clauses to a
// mender. The theory must have nothing but clauses.
LanePlan mending_plan(const Theory& theory, const Definitions& definitions,
                      std::span<const Lit> steered, std::uint64_t work_limit,
                      const Interrupt& interrupt);

}  // namespace tiltsat
