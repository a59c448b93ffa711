#include "formats/input/dimacs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "formats/input/atoms.hpp"
#include "formats/input/cost_terms.hpp"
#include "formats/input/dimacs_scanner.hpp"
#include "formats/input/terms.hpp"
#include "problem/errors.hpp"

namespace tiltsat {
namespace {

class DimacsReader {
 public:
  explicit DimacsReader(const Source& source) : scanner_{source} {}

  Problem read() && {
    while (scanner_.skip_space() && read_item()) continue;
    if (!scanner_.has_header())
      throw InputError{scanner_.source().name +
                       ": the header 'p cnf VARIABLES CLAUSES' is missing"};
    finish_clauses();
    declare_variables();
    declare_weights();
    read_appendix(scanner_, problem_);
    return std::move(problem_);
  }

 private:
  // False where the appendix starts.
  bool read_item() {
    const char first = scanner_.peek();
    if (is_digit(first) || first == '-' || first == '.') {
      read_clause_part();
    } else if (first == 'x') {
      read_parity();
    } else if ((starts_appendix(scanner_.peek_word()) && scanner_.has_header()) ||
               scanner_.accept_trailer()) {
      return false;
    } else if (first == 'c') {
      read_comment();
    } else if (scanner_.accept("p")) {
      read_header();
    } else if (scanner_.accept("w")) {
      read_weight(false);
    } else {
      scanner_.fail("expected a literal, found " + in_quotes(scanner_.peek_word()));
    }
    return true;
  }

  void read_header() {
    const std::string_view format = scanner_.word();
    if (format == "wcnf") scanner_.fail(kWcnfRefusal);
    if (format != "cnf" && format != "pcnf")
      scanner_.fail(fmt::format("the format {} is not supported; expected 'cnf' or 'pcnf'",
                                in_quotes(format)));
    if (scanner_.has_header() && format != format_)
      scanner_.fail("this header contradicts the first one");
    format_ = format;
    scanner_.read_counts();
    if (is_digit(scanner_.peek()))
      scanner_.fail("a third number in the header marks GenPSAT input, which is not supported");
  }

  void expect_header() const {
    if (!scanner_.has_header())
      scanner_.fail("expected the header 'p cnf VARIABLES CLAUSES' before any clause");
  }

  void read_clause_part() {
    expect_header();
    if (format_ == "pcnf" && clause_.empty() && !probability_ &&
        scanner_.peek_word().contains('.')) {
      try {
        probability_ = parse_probability(scanner_.word());
      } catch (const TextError& error) {
        scanner_.fail(error.what());
      }
    } else if (const auto lit = scanner_.literal()) {
      clause_.push_back(*lit);
    } else {
      end_clause();
    }
  }

  void end_clause() {
    ++clause_count_;
    if (probability_) {
      soft_clauses_.push(clause_);
      probabilities_.push_back(*probability_);
    } else {
      problem_.program.add_clause(clause_);
    }
    clause_.clear();
    probability_.reset();
  }

  void read_parity() {
    expect_header();
    if (!clause_.empty()) scanner_.fail("the clause before this XOR line has no closing 0");
    scanner_.skip_char();
    while (const auto lit = scanner_.literal()) clause_.push_back(*lit);
    problem_.program.add_parity(clause_);
    clause_.clear();
    ++parity_count_;
  }

  void read_comment() {
    if (scanner_.word() == "c") {
      const std::string_view tag = scanner_.word();
      if (tag == "p" && scanner_.accept("weight")) return read_weight(true);
      const bool lists_set = tag == "ind" || (tag == "p" && scanner_.accept("show"));
      if (lists_set && is_digit(scanner_.peek())) return read_sampling_set();
      const auto var =
          parse_number<std::uint32_t>(tag.substr(0, tag.size() - (tag.ends_with('$') ? 1 : 0)));
      if (var && !scanner_.at_line_end()) features_.emplace_back(*var, scanner_.rest_of_line());
    }
    scanner_.rest_of_line();
  }

  void read_sampling_set() {
    std::vector<Lit>& set =
        problem_.sampling_set ? *problem_.sampling_set : problem_.sampling_set.emplace();
    while (!scanner_.at_line_end())
      if (const auto lit = scanner_.literal()) set.emplace_back(lit->var());
  }

  // A fault here must not keep `solve` from reading the file.
  void read_weight(bool in_comment) {
    try {
      const std::optional<Lit> lit = scanner_.literal();
      if (!lit) scanner_.fail("0 is not a literal");
      const std::string_view written = scanner_.word();
      scanner_.accept("0");
      scanner_.expect_line_end();
      if (written == "-1" && !in_comment) return;  // Cachet's mark for no weight.
      const std::optional<double> weight = parse_constant(written);
      if (!weight || !(*weight >= 0) || std::isinf(*weight))
        scanner_.fail(in_quotes(written) + " is not a weight of at least 0");
      if (weights_.try_emplace(*lit, *weight).first->second != *weight)
        scanner_.fail("this literal already has another weight");
    } catch (const InputError& error) {
      if (!problem_.sampling_refusal) problem_.sampling_refusal = error.what();
      scanner_.rest_of_line();
    }
  }

  void declare_weights() {
    for (const auto& [lit, weight] : weights_) {
      problem_.weights.push_back({lit, weight});
      if (weight <= 1 && !weights_.contains(~lit)) problem_.weights.push_back({~lit, 1 - weight});
    }
  }

  void finish_clauses() {
    if (!clause_.empty() || probability_) {
      scanner_.excuse_open_clause(clause_count_ + parity_count_, problem_.warnings);
      end_clause();
    }
    // Tools differ on whether XOR lines count as clauses.
    const bool counts_parities = scanner_.declared_clauses() != clause_count_;
    scanner_.check_counts(clause_count_ + (counts_parities ? parity_count_ : 0), problem_.warnings);
  }

  void declare_variables() {
    const std::uint32_t count = scanner_.variables();
    problem_.program.add_free_atoms(count);
    for (std::uint32_t var = 1; var <= count; ++var)
      problem_.shown.add(fmt::format_int{var}.c_str(), Lit{Var{var}});
    for (const auto& [var, name] : features_) {
      if (var == 0 || var > count) continue;
      const std::uint32_t entry = problem_.names.add(name, Lit{Var{var}});
      if (problem_.names.lits()[entry] != Lit{Var{var}}) problem_.names.rebind(entry, kAmbiguous);
    }
    for (std::uint32_t soft = 0; soft < soft_clauses_.size(); ++soft) {
      std::string name;
      std::ranges::copy(soft_clauses_[soft], std::back_inserter(problem_.formula_atoms));
      for (const Lit lit : soft_clauses_[soft])
        name += fmt::format("{}{}{}", name.empty() ? "" : " | ", lit.negated() ? "-" : "",
                            index(lit.var()));
      problem_.add_target(
          {name, problem_.program.any_of(soft_clauses_[soft]), probabilities_[soft]});
    }
  }

  DimacsScanner scanner_;
  Problem problem_;
  std::string_view format_;
  std::vector<Lit> clause_;
  std::optional<double> probability_;
  std::int64_t clause_count_ = 0;
  std::int64_t parity_count_ = 0;
  std::map<Lit, double> weights_;
  Ragged<Lit> soft_clauses_;
  std::vector<double> probabilities_;
  std::vector<std::pair<std::uint32_t, std::string_view>> features_;
};

}  // namespace

bool looks_like_dimacs(const Source& source) {
  Scanner scanner{source};
  while (scanner.skip_space() && scanner.peek() == 'c') scanner.rest_of_line();
  return scanner.accept("p") && is_lower(scanner.peek()) && !scanner.word().empty() &&
         is_digit(scanner.peek());
}

Problem read_dimacs(const Source& source) { return DimacsReader{source}.read(); }

}  // namespace tiltsat
