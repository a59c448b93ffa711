#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "formats/input/problog/term_store.hpp"

namespace tiltsat::problog {

// A substitution for the variables of two terms. Adding an offset to the variable numbers of the
// second keeps them apart without a copy.
class Unifier {
 public:
  struct Shifted {
    TermId term;
    std::uint32_t offset = 0;
  };

  explicit Unifier(TermStore& terms) : terms_{terms} {}

  // Forgets all bindings. There are `variables` in both terms together.
  void reset(std::uint32_t variables) { bindings_.assign(variables, std::nullopt); }
  bool unify(Shifted a, Shifted b, std::uint32_t depth = 0);

  // The term under the bindings, with its variables numbered in the order of their appearance.
  // Further terms from `extend` share that numbering.
  TermId instantiate(Shifted term);
  TermId extend(Shifted term, std::uint32_t depth = 0);

  // The one representative of all terms that differ only in the names of their variables.
  TermId variant(TermId term) {
    reset(terms_.variable_count(term));
    return instantiate({term});
  }

 private:
  Shifted resolve(Shifted term) const;
  std::size_t slot(Shifted variable) const {
    return static_cast<std::size_t>(terms_.value(variable.term)) + variable.offset;
  }

  TermStore& terms_;
  std::vector<std::optional<Shifted>> bindings_;
  std::vector<std::optional<TermId>> renamed_;
  std::uint32_t renamed_count_ = 0;
  std::vector<TermId> built_;
  std::uint64_t visits_ = 0;
};

}  // namespace tiltsat::problog
