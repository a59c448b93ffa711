#include "formats/input/aspif.hpp"

#include <fmt/format.h>

#include <limits>
#include <map>
#include <unordered_map>

#include "formats/input/cost_terms.hpp"
#include "formats/input/scanner.hpp"
#include "formats/input/terms.hpp"
#include "problem/errors.hpp"

namespace tiltsat {
namespace {

constexpr std::int64_t kMost = std::numeric_limits<std::int32_t>::max();

enum class Statement : std::uint16_t {
  end = 0,
  rule = 1,
  minimize = 2,
  project = 3,
  output = 4,
  external = 5,
  assume = 6,
  heuristic = 7,
  edge = 8,
  theory = 9,
  comment = 10,
  probabilistic_rule = 1000,
};

enum class External : std::uint8_t { free, holds, fails, released };

class AspifReader {
 public:
  AspifReader(const Source& source, const Rewriting* origin)
      : source_{source}, origin_{origin}, scanner_{source} {
    problem_.dialect = Dialect::asp;
  }

  Problem read() && {
    read_header();
    while (read_statement()) scanner_.expect_line_end();
    scanner_.expect_line_end();
    define_externals();
    program_.require_acyclic(edges_);
    interpret_outputs(outputs_, source_, origin_, problem_);
    if (scanner_.skip_space() && is_digit(scanner_.peek()))
      refuse("programs with more than one step are not supported");
    read_appendix(scanner_, problem_);
    return std::move(problem_);
  }

 private:
  // A line of the grounder's output would mean nothing to the author of a source program.
  [[noreturn]] void refuse(std::string_view message) const {
    if (origin_ == nullptr) scanner_.fail(message);
    throw InputError{fmt::format("{}: {}", source_.name, message)};
  }

  void read_header() {
    scanner_.skip_space();
    if (!scanner_.accept("asp")) scanner_.fail("expected the header 'asp 1 0 0'");
    const std::int64_t major = scanner_.integer("a version", 0, kMost);
    const std::int64_t minor = scanner_.integer("a version", 0, kMost);
    if (major != 1 || minor != 0)
      refuse(fmt::format("aspif version {}.{} is not supported, only 1.0", major, minor));
    scanner_.integer("a revision", 0, kMost);
    scanner_.accept("incremental");
    scanner_.expect_line_end();
  }

  // False after the closing 0.
  bool read_statement() {
    if (!scanner_.skip_space()) refuse("the closing 0 is missing; the input may be truncated");
    const std::int64_t type = scanner_.integer("a statement type", 0, 1000);
    switch (static_cast<Statement>(type)) {
      case Statement::end:
        return false;
      case Statement::rule:
        read_rule();
        return true;
      case Statement::minimize:
        read_minimize();
        return true;
      case Statement::project:
        read_projection();
        return true;
      case Statement::output:
        read_output();
        return true;
      case Statement::external:
        read_external();
        return true;
      case Statement::assume:
        read_assumptions();
        return true;
      case Statement::edge:
        read_edge();
        return true;
      case Statement::probabilistic_rule:
        read_probabilistic_rule();
        return true;
      case Statement::theory:
        refuse("theory atoms are not supported");
      case Statement::heuristic:  // It never changes the models.
      case Statement::comment:
        scanner_.rest_of_line();
        return true;
    }
    scanner_.fail(fmt::format("unknown statement type {}", type));
  }

  // Atoms are numbered anew, so that memory follows the size of the input and not its largest atom.
  Var atom_for(std::int64_t number) {
    const auto id = static_cast<std::size_t>(number);
    const bool dense = id <= source_.text.size();
    if (dense && id >= dense_atoms_.size()) dense_atoms_.resize(2 * id);
    Var& var = dense ? dense_atoms_[id] : sparse_atoms_[id];
    if (var == Var{}) var = program_.add_atom();
    return var;
  }

  Var atom() { return atom_for(scanner_.integer("an atom", 1, kMost)); }
  std::int64_t count() { return scanner_.integer("a count", 0, kMost); }

  Lit literal() {
    const std::int64_t number = scanner_.integer("a literal", -kMost, kMost);
    if (number == 0) scanner_.fail("0 is not a literal");
    return Lit{atom_for(std::abs(number)), number < 0};
  }

  std::vector<Lit>& literals() {
    lits_.clear();
    for (std::int64_t left = count(); left > 0; --left) lits_.push_back(literal());
    return lits_;
  }

  std::span<const Term> weighted_literals(std::int64_t least_weight) {
    terms_.clear();
    for (std::int64_t left = count(); left > 0; --left)
      terms_.push_back({literal(), scanner_.integer("a weight", least_weight, kMost)});
    return terms_;
  }

  HeadKind read_head() {
    const bool is_choice = scanner_.integer("a head type", 0, 1) == 1;
    head_.clear();
    for (std::int64_t left = count(); left > 0; --left) head_.push_back(atom());
    has_rule_.resize(program_.atom_count());
    for (const Var var : head_) has_rule_[var] = true;
    return is_choice ? HeadKind::choice : HeadKind::disjunction;
  }

  void read_rule() {
    const HeadKind kind = read_head();
    if (scanner_.integer("a body type", 0, 2) == 0)
      return program_.add_rule(kind, head_, literals());
    const Weight bound = scanner_.integer("a bound", -kMost - 1, kMost);
    program_.add_weight_rule(kind, head_, weighted_literals(0), bound);
  }

  // P is the probability that the body implies the head; a negative P leaves it open.
  void read_probabilistic_rule() {
    const std::string_view written = scanner_.word();
    const auto probability = parse_number<double>(written);
    if (!probability || !(*probability <= 1))
      scanner_.fail(in_quotes(written) + " is neither a probability nor -1");
    if (!scanner_.accept("1") || read_head() != HeadKind::disjunction || head_.size() != 1 ||
        !scanner_.accept("0"))
      scanner_.fail("statement 1000 takes a rule with one head atom and a normal body");
    const Var violated = program_.add_atom();
    std::vector<Lit>& body = literals();
    body.push_back(~Lit{head_[0]});
    program_.add_rule(HeadKind::disjunction, {&violated, 1}, body);
    body.back() = ~Lit{violated};
    program_.add_rule(HeadKind::disjunction, head_, body);
    if (*probability >= 0)
      problem_.add_target({"rule (" + scanner_.place() + ")", ~Lit{violated}, *probability});
  }

  void read_minimize() {
    const auto priority =
        static_cast<std::int32_t>(scanner_.integer("a priority", -kMost - 1, kMost));
    program_.add_minimize(priority, weighted_literals(-kMost - 1));
  }

  void read_projection() {
    std::vector<Lit>& set =
        problem_.sampling_set ? *problem_.sampling_set : problem_.sampling_set.emplace();
    for (std::int64_t left = count(); left > 0; --left) set.emplace_back(atom());
  }

  void read_output() {
    const std::string_view text = scanner_.bytes(static_cast<std::size_t>(count()));
    outputs_.push_back({text, program_.all_of(literals())});
  }

  void read_external() {
    const Var var = atom();
    const auto value = static_cast<External>(scanner_.integer("an external's value", 0, 3));
    External& known = externals_[var];
    if (known != External::released) known = value;
  }

  void read_assumptions() {
    for (const Lit lit : literals()) program_.add_clause({&lit, 1});
  }

  void read_edge() {
    const auto from = static_cast<std::uint32_t>(scanner_.integer("a node", 0, kMost));
    const auto to = static_cast<std::uint32_t>(scanner_.integer("a node", 0, kMost));
    edges_.push_back({from, to, program_.all_of(literals())});
  }

  // A rule for the atom, before or after the declaration, cancels it.
  void define_externals() {
    has_rule_.resize(program_.atom_count());
    for (const auto& [var, value] : externals_) {
      if (has_rule_[var] || value > External::holds) continue;
      program_.add_rule(value == External::free ? HeadKind::choice : HeadKind::disjunction,
                        {&var, 1}, {});
    }
  }

  const Source& source_;
  const Rewriting* origin_;
  Scanner scanner_;
  Problem problem_;
  Program& program_ = problem_.program;
  std::vector<Var> dense_atoms_;
  std::unordered_map<std::size_t, Var> sparse_atoms_;
  PerVar<bool> has_rule_;
  std::map<Var, External> externals_;
  std::vector<Program::Edge> edges_;
  std::vector<Output> outputs_;
  std::vector<Var> head_;
  std::vector<Lit> lits_;
  std::vector<Term> terms_;
};

}  // namespace

bool looks_like_aspif(const Source& source) {
  Scanner scanner{source};
  return scanner.skip_space() && scanner.accept("asp") && is_digit(scanner.peek());
}

Problem read_aspif(const Source& source, const Rewriting* origin) {
  return AspifReader{source, origin}.read();
}

}  // namespace tiltsat
