#include "solver/program/translation.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "solver/program/gates.hpp"
#include "solver/program/loop_builder.hpp"

namespace tiltsat {
namespace {

class Translator {
 public:
  explicit Translator(const Program& program) : program_{program} {}

  Translation run() && {
    survey_rules();
    assign_literals();
    for (const auto clause : program_.clauses()) {
      lits_.clear();
      for (const Lit lit : clause) lits_.push_back(result_(lit));
      gates_.add_clause(lits_);
    }
    for (const auto parity : program_.parities()) gates_.add_parity(result_(parity));
    for (const auto lits : program_.one_ofs()) gates_.add_exactly_one(result_(lits));
    LoopBuilder loops{program_, result_, gates_};
    for (std::uint32_t r = 0; r < program_.rule_count(); ++r) {
      const Program::Rule rule = program_.rule(r);
      const Lit body = body_literal(rule);
      add_implication(rule, body);
      loops.add_supports(rule, body);
    }
    require_supports();
    for (const auto& [priority, sum] : program_.objective())
      result_.objective.push_back(result_(sum));
    return std::move(result_);
  }

 private:
  struct Atom {
    std::uint32_t rule_count = 0;
    std::uint32_t last_rule = 0;
    bool is_fact = false;
  };

  static bool is_normal(const Program::Rule& rule) {
    return rule.kind == HeadKind::disjunction && rule.head.size() == 1;
  }

  void survey_rules() {
    atoms_.resize(program_.atom_count());
    atoms_[kTrue.var()].is_fact = true;
    for (std::uint32_t r = 0; r < program_.rule_count(); ++r) {
      const Program::Rule rule = program_.rule(r);
      for (const Var atom : rule.head) {
        ++atoms_[atom].rule_count;
        atoms_[atom].last_rule = r;
        atoms_[atom].is_fact |= is_normal(rule) && rule.body.empty();
      }
    }
  }

  // The literal that `atom` merely renames, if its only rule has no other in the body.
  std::optional<Lit> renamed_by(Var atom) const {
    if (atoms_[atom].rule_count != 1) return std::nullopt;
    const Program::Rule rule = program_.rule(atoms_[atom].last_rule);
    if (!is_normal(rule) || rule.body.size() != 1) return std::nullopt;
    return rule.body[0].lit;
  }

  void assign_literals() {
    enum class State : std::uint8_t { unseen, waiting, done };
    PerVar<State> states(program_.atom_count(), State::unseen);
    result_.atoms.resize(program_.atom_count());
    std::vector<std::pair<Var, Lit>> chain;
    for (std::uint32_t first = 0; first < program_.atom_count(); ++first) {
      Var atom{first};
      while (states[atom] == State::unseen) {
        const std::optional<Lit> renamed = renamed_by(atom);
        if (!renamed) break;
        states[atom] = State::waiting;
        chain.emplace_back(atom, *renamed);
        atom = renamed->var();
      }
      if (states[atom] != State::done) result_.atoms[atom] = own_literal(atom);
      // A cycle of renamings, as in `a :- not b. b :- not a.`, is a choice.
      if (states[atom] == State::waiting) result_.choices.push_back(result_.atoms[atom].var());
      states[atom] = State::done;
      for (; !chain.empty(); chain.pop_back()) {
        const auto [link, renamed] = chain.back();
        if (std::exchange(states[link], State::done) != State::done)
          result_.atoms[link] = result_(renamed);
      }
    }
  }

  Lit own_literal(Var atom) {
    if (atoms_[atom].is_fact) return kTrue;
    if (atoms_[atom].rule_count == 0 && index(atom) > program_.free_atoms()) return kFalse;
    const Lit lit = result_.theory.add_var();
    if (index(atom) <= program_.free_atoms()) result_.choices.push_back(lit.var());
    return lit;
  }

  Lit body_literal(const Program::Rule& rule) {
    std::optional<Lit> name;
    if (is_normal(rule) && atoms_[rule.head[0]].rule_count == 1) name = result_.atoms[rule.head[0]];
    if (!rule.needs_all) return gates_.sum({result_(rule.body), rule.bound}, name);
    lits_.clear();
    for (const Term& term : rule.body) lits_.push_back(result_(term.lit));
    return gates_.conjunction(lits_, name);
  }

  void add_implication(const Program::Rule& rule, Lit body) {
    lits_.clear();
    for (const Var atom : rule.head) lits_.push_back(result_.atoms[atom]);
    if (!is_normal(rule))
      for (const Lit lit : lits_) result_.choices.push_back(lit.var());

    // A disjunction supports an atom only while no other atom of its head is true.
    Lit support = body;
    if (rule.kind == HeadKind::disjunction && lits_.size() > 1)
      support = gates_.conjunction(std::array{body, ~gates_.at_least_two(lits_)});
    for (const Var atom : rule.head) supports_.emplace_back(index(atom), support);

    if (rule.kind == HeadKind::choice) return;
    lits_.push_back(~body);
    gates_.add_clause(lits_);
  }

  void require_supports() {
    const auto supports = Ragged<Lit>::grouped(program_.atom_count(), supports_);
    for (std::uint32_t atom = program_.free_atoms() + 1; atom < program_.atom_count(); ++atom) {
      lits_.assign(supports[atom].begin(), supports[atom].end());
      lits_.push_back(~result_.atoms[Var{atom}]);
      gates_.add_clause(lits_);
    }
  }

  const Program& program_;
  Translation result_;
  Gates gates_{result_.theory};
  PerVar<Atom> atoms_;
  Ragged<Lit>::Entries supports_;
  std::vector<Lit> lits_;
};

}  // namespace

std::vector<Lit> Translation::operator()(std::span<const Lit> program_lits) const {
  std::vector<Lit> lits;
  lits.reserve(program_lits.size());
  for (const Lit lit : program_lits) lits.push_back((*this)(lit));
  return lits;
}

std::vector<Term> Translation::operator()(std::span<const Term> program_terms) const {
  std::vector<Term> terms;
  terms.reserve(program_terms.size());
  for (const auto [lit, weight] : program_terms) terms.push_back({(*this)(lit), weight});
  return terms;
}

Translation translate(const Program& program) { return Translator{program}.run(); }

}  // namespace tiltsat
