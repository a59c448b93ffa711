#include "relaxations/maxsat/relaxed_cnf.hpp"

namespace tiltsat {

RelaxedCnf::RelaxedCnf(Incumbent& best) : best_{best}, unavoidable_{best.cnf().unavoidable()} {
  original_.var_count = best.cnf().variables() + 1;
  original_.clauses = best.cnf().hard();
  add_wishes(best.cnf());
  std::vector<Var> needed;
  needed.reserve(wishes_.size());
  for (const Wish& wish : wishes_) needed.push_back(wish.lit.var());
  completer_ = make_solver(original_, {.interrupt = best.options().interrupt});
  simplified_ = simplify(original_, *completer_, needed);
  if (!simplified_) completer_.reset();
}

void RelaxedCnf::add_wishes(const WeightedCnf& cnf) {
  PerLit<Penalty> unit_weights(2 * std::size_t{original_.var_count});
  std::vector<Lit> relaxed;
  for (std::uint32_t c = 0; c < cnf.soft().size(); ++c) {
    const auto clause = cnf.soft()[c];
    if (clause.size() == 1) {
      unit_weights[clause[0]] += cnf.weights()[c];
      continue;
    }
    wishes_.push_back({original_.add_var(), cnf.weights()[c]});
    named_clauses_.push_back(clause);
    relaxed.assign(clause.begin(), clause.end());
    relaxed.push_back(~wishes_.back().lit);
    original_.clauses.push(relaxed);
  }
  for (std::uint32_t code = 0; code < unit_weights.size(); ++code) {
    const Lit lit = Lit::from_code(code);
    const Penalty shared = std::min(unit_weights[lit], unit_weights[~lit]);
    if (lit.negated()) unavoidable_ += shared;
    if (unit_weights[lit] > shared) wishes_.push_back({lit, unit_weights[lit] - shared});
  }
}

Assignment RelaxedCnf::best_values() const {
  Assignment values = best_.values();
  for (const auto clause : named_clauses_)
    values.push_back(std::ranges::any_of(clause, [&](Lit lit) { return holds(lit, values); }));
  return values;
}

void RelaxedCnf::offer(const Trail& model) {
  if (simplified_ && simplified_->complete(model, *completer_) != Outcome::satisfiable) return;
  const Trail& whole = simplified_ ? completer_->trail() : model;
  Assignment values(best_.cnf().variables() + 1);
  for (std::uint32_t v = 0; v < values.size(); ++v) values[Var{v}] = whole.is_true(Lit{Var{v}});
  best_.offer(std::move(values));
}

}  // namespace tiltsat
