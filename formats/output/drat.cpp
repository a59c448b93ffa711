#include "formats/output/drat.hpp"

#include <charconv>

namespace tiltsat {

void DratWriter::add(std::span<const Lit> clause) {
  constexpr std::size_t kLiteralBytes = 12;
  char* out = file_.reserve(kLiteralBytes * clause.size());
  for (const Lit lit : clause) {
    if (lit.negated()) *out++ = '-';
    out = std::to_chars(out, out + kLiteralBytes - 2, index(lit.var())).ptr;
    *out++ = ' ';
  }
  file_.advance(out);
  file_.write("0\n");
}

void DratWriter::remove(std::span<const Lit> clause) {
  file_.write("d ");
  add(clause);
}

}  // namespace tiltsat
