#include "formats/input/wcnf.hpp"

#include "formats/input/dimacs_scanner.hpp"

namespace tiltsat {
namespace {

class WcnfReader {
 public:
  explicit WcnfReader(const Source& source) : scanner_{source} {}

  WeightedCnf read() && {
    while (skip_comments() && !scanner_.accept_trailer()) {
      if (scanner_.accept("p")) {
        read_header();
      } else {
        read_clause();
      }
    }
    if (scanner_.skip_space() && skip_comments()) scanner_.fail("expected nothing after '%'");
    if (scanner_.has_header()) scanner_.check_counts(clause_count_, cnf_.warnings);
    // The format allows it, but a failed export looks the same.
    if (clause_count_ == 0)
      cnf_.warnings.push_back(scanner_.source().name + ": there are no clauses");
    cnf_.declare(scanner_.variables());
    return std::move(cnf_);
  }

 private:
  bool skip_comments() {
    while (scanner_.skip_space() && scanner_.peek() == 'c') scanner_.rest_of_line();
    return scanner_.skip_space();
  }

  void read_header() {
    if (clause_count_ > 0 || scanner_.has_header())
      scanner_.fail("there can be only one header, before all clauses");
    weighted_ = scanner_.accept("wcnf");
    if (!weighted_ && !scanner_.accept("cnf"))
      scanner_.fail("expected 'wcnf' or 'cnf', found " + in_quotes(scanner_.peek_word()));
    scanner_.read_counts();
    if (weighted_ && !scanner_.at_line_end()) top_ = weight("the weight of hard clauses");
    scanner_.expect_line_end();
  }

  Penalty weight(const std::string& what) {
    const std::string_view word = scanner_.word();
    const auto number = parse_number<Penalty>(word);
    if (!number)
      scanner_.fail("expected " + what + ", a whole number from 0 to 2^64 - 1, found " +
                    in_quotes(word));
    return *number;
  }

  void read_clause() {
    const bool marked_hard = scanner_.accept("h");
    const Penalty price = marked_hard || !weighted_ ? 1 : weight("'h' or a weight");
    clause_.clear();
    // Without a count to check against, a missing 0 would silently join two lines.
    while (!scanner_.has_header() || has_more()) {
      const auto lit = scanner_.literal();
      if (!lit) break;
      clause_.push_back(*lit);
    }
    ++clause_count_;
    if (marked_hard || (top_ && price >= *top_)) {
      cnf_.add_hard(clause_);
    } else if (!cnf_.add_soft(clause_, price)) {
      scanner_.fail("the weights of the soft clauses must sum to less than 2^64 - 1");
    }
  }

  bool has_more() {
    if (skip_comments()) return true;
    scanner_.excuse_open_clause(clause_count_, cnf_.warnings);
    return false;
  }

  DimacsScanner scanner_;
  WeightedCnf cnf_;
  bool weighted_ = true;
  std::optional<Penalty> top_;
  std::vector<Lit> clause_;
  std::int64_t clause_count_ = 0;
};

}  // namespace

WeightedCnf read_wcnf(const Source& source) { return WcnfReader{source}.read(); }

}  // namespace tiltsat
