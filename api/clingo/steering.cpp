#include "api/clingo/steering.hpp"

#include "problem/errors.hpp"
#include "sampling/sampler.hpp"

namespace tiltsat {
namespace {

Lit from_clingo(Clingo::literal_t lit) {
  return Lit{Var{static_cast<std::uint32_t>(std::abs(lit) - 1)}, lit < 0};
}

Clingo::literal_t to_clingo(Lit lit) {
  const auto number = static_cast<Clingo::literal_t>(index(lit.var()) + 1);
  return lit.negated() ? -number : number;
}

}  // namespace

void Steering::init(Clingo::PropagateInit& init) {
  Translation translation;
  for (const Clingo::atom_t atom : atoms_) {
    const Lit lit = from_clingo(init.solver_literal(static_cast<Clingo::literal_t>(atom)));
    translation.atoms.push_back(lit);
    translation.theory.var_count = std::max(translation.theory.var_count, index(lit.var()) + 1);
  }
  const Program& program = problem_.program;
  for (std::uint32_t atom = 1; atom <= program.free_atoms(); ++atom)
    translation.choices.push_back(translation.atoms[Var{atom}].var());
  for (std::uint32_t r = 0; r < program.rule_count(); ++r)
    if (const Program::Rule rule = program.rule(r);
        rule.kind == HeadKind::choice || rule.head.size() > 1)
      for (const Var atom : rule.head) translation.choices.push_back(translation.atoms[atom].var());

  task_.emplace(problem_, std::move(translation));
  guide_.emplace(*task_, policy_, options_.seed);
  rule_.emplace(*task_, options_.models, options_.threshold).stop_doubting();
  rows_.emplace(task_->columns.size());
  init.set_check_mode(Clingo::PropagatorCheckMode::Total);
  epoch_ = init.add_literal();
  start_model();
}

void Steering::start_model() {
  ranked_ = guide_->rank(rule_->horizon());
  next_at_level_.clear();
  next_ = 0;
  all_backjumps_ += std::exchange(backjumps_, 0);
  activity_leads_ = false;
}

Clingo::literal_t Steering::decide(Clingo::id_t /*thread*/, const Clingo::Assignment& assignment,
                                   Clingo::literal_t fallback) {
  if (options_.interrupt->raised()) throw Interrupted{"interrupted"};
  const std::size_t level = assignment.decision_level() - assignment.root_level();
  if (level < next_at_level_.size()) {
    next_ = next_at_level_[level];
    ++backjumps_;
  }
  next_at_level_.resize(level);
  next_at_level_.push_back(next_);
  if (level == 0) return epoch_;

  if (!activity_leads_ && backjumps_ >= policy_.patience()) {
    activity_leads_ = true;
    phases_.assign(task_->translation.theory.var_count + 1, 0);
    for (const Lit lit : ranked_) phases_[std::abs(to_clingo(lit))] = to_clingo(lit);
  }
  if (activity_leads_) {
    // Each sign is used once; after that the solver's saved phase knows better.
    const auto var = static_cast<std::size_t>(std::abs(fallback));
    return var < phases_.size() && phases_[var] != 0 ? std::exchange(phases_[var], 0) : fallback;
  }
  while (next_ < ranked_.size())
    if (const Clingo::literal_t lit = to_clingo(ranked_[next_++]);
        assignment.truth_value(lit) == Clingo::TruthValue::Free)
      return lit;
  return fallback;
}

void Steering::check(Clingo::PropagateControl& control) {
  if (verdict_ != Verdict::go_on) return;
  const Clingo::Assignment model = control.assignment();
  const auto holds = [&](Lit lit) { return model.is_true(to_clingo(lit)); };
  rows_->clear();
  rows_->append_where(task_->columns, holds);
  sink_.write(*rows_, {});
  guide_->record(holds);
  verdict_ = rule_->judge(guide_->tally());
  if (verdict_ != Verdict::go_on) return;

  start_model();
  const Clingo::literal_t finished = std::exchange(epoch_, control.add_literal());
  control.add_clause({-finished});
}

SampleResult Steering::result() const {
  SampleResult result;
  std::optional<Task> unsolved;  // clingo skips `init` if preprocessing refutes the program.
  const Task& task = task_ ? *task_ : unsolved.emplace(problem_);
  const Tally tally = guide_ ? guide_->tally() : Tally{task.counted.size()};
  result.size = tally.size;
  result.conflicts = all_backjumps_ + backjumps_;
  result.targets_only = !policy_.is_independent();
  report_verdict(verdict_, result);
  if (tally.size == 0 && !options_.interrupt->raised())
    result.stop(Status::unsatisfiable, "there is no model");
  summarize(problem_, task, tally.frequencies(), result);
  return result;
}

}  // namespace tiltsat
