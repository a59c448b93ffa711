#include "solver/program/loop_builder.hpp"

#include <algorithm>

#include "solver/components.hpp"

namespace tiltsat {

LoopBuilder::LoopBuilder(const Program& program, Translation& translation, Gates& gates)
    : translation_{translation}, loops_{translation.theory.loops}, gates_{gates} {
  if (program.rule_count() > 0) number_nodes(program);
}

void LoopBuilder::number_nodes(const Program& program) {
  // Rules are vertices too, so that an atom is on a cycle exactly when its component has company.
  const std::uint32_t atom_count = program.atom_count();
  Ragged<std::uint32_t>::Entries edges;
  for (std::uint32_t r = 0; r < program.rule_count(); ++r) {
    const Program::Rule rule = program.rule(r);
    for (const Var atom : rule.head) edges.emplace_back(index(atom), atom_count + r);
    for (const Term& term : rule.body)
      if (!term.lit.negated()) edges.emplace_back(atom_count + r, index(term.lit.var()));
  }
  components_ =
      strong_components(Ragged<std::uint32_t>::grouped(atom_count + program.rule_count(), edges));

  std::vector<std::uint32_t> sizes(components_.size());
  for (const std::uint32_t component : components_) ++sizes[component];
  Ragged<Var>::Entries members;
  for (std::uint32_t atom = 0; atom < atom_count; ++atom)
    if (sizes[components_[atom]] > 1) members.emplace_back(components_[atom], Var{atom});

  nodes_.assign(atom_count, Loops::kExternal);
  for (const auto atoms : Ragged<Var>::grouped(sizes.size(), members)) {
    if (atoms.empty()) continue;
    for (const Var atom : atoms) {
      nodes_[atom] = static_cast<std::uint32_t>(loops_.nodes.size());
      loops_.nodes.push_back(translation_.atoms[atom]);
    }
    loops_.component_ends.push_back(static_cast<std::uint32_t>(loops_.nodes.size()));
  }
}

void LoopBuilder::add_supports(const Program::Rule& rule, Lit body) {
  head_components_.clear();
  for (const Var atom : rule.head)
    if (nodes_[atom] != Loops::kExternal) head_components_.push_back(components_[index(atom)]);
  std::ranges::sort(head_components_);
  for (std::size_t i = 0; i < head_components_.size(); ++i)
    if (i == 0 || head_components_[i] != head_components_[i - 1])
      add_supports_within(head_components_[i], rule, body);
}

void LoopBuilder::add_supports_within(std::uint32_t component, const Program::Rule& rule,
                                      Lit body) {
  premises_.clear();
  for (const auto [lit, weight] : rule.body) {
    const bool internal = !lit.negated() && in_component(lit.var(), component);
    premises_.push_back({translation_(lit), internal ? nodes_[lit.var()] : Loops::kExternal,
                         rule.needs_all ? 1 : weight});
  }

  // Head atoms of other components can be shifted into the body; those of this one cannot.
  const bool is_choice = rule.kind == HeadKind::choice;
  std::vector<std::uint32_t> heads;
  std::vector<Lit> conjuncts{body};
  for (const Var atom : rule.head) {
    if (in_component(atom, component)) {
      heads.push_back(nodes_[atom]);
    } else if (!is_choice) {
      conjuncts.push_back(~translation_.atoms[atom]);
      premises_.push_back({conjuncts.back()});
    }
  }
  body = gates_.conjunction(conjuncts);

  const Weight bound = rule.needs_all ? static_cast<Weight>(premises_.size()) : rule.bound;
  std::vector<std::uint32_t> rivals;
  for (const std::uint32_t head : heads) {
    loops_.supports.push_back({head, body, bound, rule.needs_all, is_choice});
    loops_.premises.push(premises_);
    if (!is_choice) {
      rivals = heads;
      std::erase(rivals, head);
    }
    loops_.rivals.push(rivals);
  }
}

}  // namespace tiltsat
