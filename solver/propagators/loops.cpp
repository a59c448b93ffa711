#include "solver/propagators/loops.hpp"

namespace tiltsat {

Ragged<std::uint32_t> Loops::supports_by_head() const {
  Ragged<std::uint32_t>::Entries entries;
  for (std::uint32_t s = 0; s < supports.size(); ++s) entries.emplace_back(supports[s].head, s);
  return Ragged<std::uint32_t>::grouped(nodes.size(), entries);
}

Ragged<std::uint32_t> Loops::supports_by_premise() const {
  Ragged<std::uint32_t>::Entries entries;
  for (std::uint32_t s = 0; s < supports.size(); ++s)
    for (const Premise& premise : premises[s])
      if (premise.node != kExternal) entries.emplace_back(premise.node, s);
  return Ragged<std::uint32_t>::grouped(nodes.size(), entries);
}

void Loops::blame(std::uint32_t support, const std::vector<bool>& in_set, const Trail& trail,
                  std::vector<Lit>& out) const {
  const auto outside = [&](const Premise& p) { return p.node == kExternal || !in_set[p.node]; };
  Weight reachable = 0;
  for (const Premise& premise : premises[support])
    if (outside(premise)) reachable += premise.weight;
  if (reachable < supports[support].bound) return;

  const auto add = [&](Lit lit) {
    if (trail.level(lit) > 0) out.push_back(lit);
  };
  if (trail.is_false(supports[support].body)) return add(supports[support].body);
  for (const std::uint32_t rival : rivals[support])
    if (!in_set[rival] && trail.is_true(nodes[rival])) return add(~nodes[rival]);
  assert(!supports[support].needs_all);
  for (const Premise& premise : premises[support])
    if (outside(premise) && trail.is_false(premise.lit)) add(premise.lit);
}

}  // namespace tiltsat
