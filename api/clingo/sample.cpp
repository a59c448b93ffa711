#include "api/clingo/sample.hpp"

#include "api/clingo/steering.hpp"
#include "api/limits.hpp"

namespace tiltsat {
namespace {

// Hands a program to clingo's backend.
class Uploader {
 public:
  Uploader(const Program& program, Clingo::Backend& backend)
      : program_{program}, backend_{backend} {}

  PerVar<Clingo::atom_t> run() && {
    while (atoms_.size() < program_.atom_count()) atoms_.push_back(backend_.add_atom());
    backend_.rule(false, {atoms_.front()}, {});
    if (program_.free_atoms() > 0)
      backend_.rule(true, {atoms_.data() + 1, program_.free_atoms()}, {});
    for (std::uint32_t r = 0; r < program_.rule_count(); ++r) add_rule(program_.rule(r));
    for (const auto clause : program_.clauses()) add_clause(clause);
    for (const auto lits : program_.parities()) add_parity(lits);
    for (const auto lits : program_.one_ofs()) {
      add_clause(lits);
      std::vector<Clingo::WeightedLiteral> count;
      for (const Lit lit : lits) count.emplace_back(literal(lit), 1);
      backend_.weight_rule(false, {}, 2, count);
    }
    return std::move(atoms_);
  }

 private:
  Clingo::literal_t literal(Lit lit) const {
    return static_cast<Clingo::literal_t>(atoms_[lit.var()]) * (lit.negated() ? -1 : 1);
  }

  void add_rule(const Program::Rule& rule) {
    head_.clear();
    body_.clear();
    for (const Var atom : rule.head) head_.push_back(atoms_[atom]);
    for (const Term& term : rule.body) body_.push_back(literal(term.lit));
    if (rule.needs_all) return backend_.rule(rule.kind == HeadKind::choice, head_, body_);
    std::vector<Clingo::WeightedLiteral> sum;
    for (const auto [lit, weight] : rule.body)
      sum.emplace_back(literal(lit), static_cast<Clingo::weight_t>(weight));
    backend_.weight_rule(rule.kind == HeadKind::choice, head_,
                         static_cast<Clingo::weight_t>(rule.bound), sum);
  }

  void add_clause(std::span<const Lit> clause) {
    body_.clear();
    for (const Lit lit : clause) body_.push_back(literal(~lit));
    backend_.rule(false, {}, body_);
  }

  void add_parity(std::span<const Lit> lits) {
    Clingo::literal_t odd = literal(kFalse);
    for (const Lit lit : lits) {
      const Clingo::atom_t next = backend_.add_atom();
      backend_.rule(false, {next}, {odd, -literal(lit)});
      backend_.rule(false, {next}, {-odd, literal(lit)});
      odd = static_cast<Clingo::literal_t>(next);
    }
    backend_.rule(false, {}, {-odd});
  }

  const Program& program_;
  Clingo::Backend& backend_;
  PerVar<Clingo::atom_t> atoms_;
  std::vector<Clingo::atom_t> head_;
  std::vector<Clingo::literal_t> body_;
};

}  // namespace

SampleResult sample_with_clingo(const Problem& problem, const SampleOptions& given,
                                ModelSink& sink) {
  SampleOptions options = given;
  if (options.policy == kAutomaticPolicy) options.policy = "tilted";
  check_stop_rule(options.models, options.threshold);
  if (problem.sampling_refusal) throw InputError{*problem.sampling_refusal};
  const bool minimizes = !problem.program.objective().empty() && !options.ignore_minimize;
  if (problem.has_general_cost() || !problem.weights.empty() || !problem.evidence.empty() ||
      minimizes)
    throw UsageError{
        "the propagator method takes targets only: no other cost, weight, evidence or #minimize"};
  if (options.lottery || options.draws || options.threads != 1 || options.lanes == LaneUse::always)
    throw UsageError{
        "the propagator method draws one model after the other: no lottery, draws, threads or "
        "lanes"};

  // clingo asks its own heuristic before each of our decisions, and this one answers fastest.
  Clingo::Control control{{"--models=1", "--heuristic=vmtf"}};
  PerVar<Clingo::atom_t> atoms;
  control.with_backend(
      [&](Clingo::Backend& backend) { atoms = Uploader{problem.program, backend}.run(); });
  Steering steering{problem, atoms, options, sink};
  control.register_propagator(steering);
  try {
    control.solve(Clingo::LiteralSpan{}, nullptr, false, false).get();
  } catch (const std::exception&) {
    if (!options.interrupt->raised()) throw;
  }
  return steering.result();
}

}  // namespace tiltsat
