#include "formats/input/dimacs_scanner.hpp"

#include <fmt/format.h>

#include <limits>

#include "problem/errors.hpp"

namespace tiltsat {

void DimacsScanner::read_counts() {
  header_offset_ = offset();
  const Counts counts{
      integer("the number of variables", 0, kMostVariables),
      integer("the number of clauses", 0, std::numeric_limits<std::int64_t>::max())};
  if (counts_ && counts != *counts_) fail("this header contradicts the first one");
  counts_ = counts;
}

bool DimacsScanner::accept_trailer() {
  if (!accept("%")) return false;
  if (skip_space()) accept("0");
  return true;
}

void DimacsScanner::excuse_open_clause(std::int64_t clauses,
                                       std::vector<std::string>& warnings) const {
  const std::string place = source().place(source().text.find_last_not_of(" \t\r\n", offset() - 1));
  if (clauses + 1 < declared_clauses())
    throw InputError{place + ": the input ends inside a clause; it may be truncated"};
  warnings.push_back(place + ": the last clause has no closing 0");
}

void DimacsScanner::check_counts(std::int64_t clauses, std::vector<std::string>& warnings) const {
  if (counts_->clauses != clauses)
    warnings.push_back(fmt::format("{}: the header's clause count is {}, but there are {}",
                                   source().place(header_offset_), counts_->clauses, clauses));
  if (largest_ > counts_->variables)
    warnings.push_back(fmt::format("{}: variable {} exceeds the header's count of {}",
                                   source().place(largest_offset_), largest_, counts_->variables));
}

std::uint32_t DimacsScanner::variables() const {
  return static_cast<std::uint32_t>(std::max(largest_, counts_ ? counts_->variables : 0));
}

}  // namespace tiltsat
