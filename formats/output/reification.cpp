#include "formats/output/reification.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "formats/input/scanner.hpp"

namespace tiltsat {
namespace {

// Takes a number, a constant or a function of such terms off the front of `rest`.
bool accept_plain_term(std::string_view& rest, int depth) {
  if (rest.starts_with('-')) rest.remove_prefix(1);
  const std::string_view word =
      rest.substr(0, std::ranges::find_if_not(rest, is_name_char) - rest.begin());
  rest.remove_prefix(word.size());
  if (word.empty() || word == "not" || depth > 100) return false;
  if (!is_lower(word[0]))
    return word.size() < 10 && std::ranges::all_of(word, is_digit) &&
           (word == "0" || word[0] != '0');
  if (!rest.starts_with('(')) return true;
  while (rest.starts_with('(') || rest.starts_with(',')) {
    rest.remove_prefix(1);
    if (!accept_plain_term(rest, depth + 1) || rest.starts_with('(')) return false;
  }
  return accept_symbol(rest, ')');
}

// Any name but a plain term becomes a string, so that none is read as code.
std::string as_term(std::string_view name) {
  if (std::string_view rest = name; accept_plain_term(rest, 0) && rest.empty())
    return std::string{name};
  std::string text = "\"";
  for (const char c : name)
    text += c == '\n' ? "\\n" : c == '"' || c == '\\' ? std::string{'\\', c} : std::string{c};
  return text + '"';
}

std::string spell(Lit lit) {
  return fmt::format("{}x({},M)", lit.negated() ? "not " : "", index(lit.var()));
}

class Reifier {
 public:
  Reifier(const Problem& problem, std::uint64_t models)
      : problem_{problem}, program_{problem.program}, models_{models} {}

  std::string run(bool ignore_minimize) && {
    line("% A sample as one answer set: holds(A,M) says that atom A is true in model M.");
    line("model(1..{}).\n#defined x/2.\nx(0,M) :- model(M).", models_);
    if (program_.free_atoms() > 0) line("{{ x(1..{},M) }} :- model(M).", program_.free_atoms());
    for (std::uint32_t r = 0; r < program_.rule_count(); ++r) add_rule(program_.rule(r));
    add_constraints();
    if (!ignore_minimize) add_objective();
    add_targets();
    line("#show.");
    for (std::uint32_t i = 0; i < problem_.shown.size(); ++i)
      line("#show holds({},M) : model(M), {}.", as_term(problem_.shown.name(i)),
           spell(problem_.shown.lits()[i]));
    return std::move(text_);
  }

 private:
  template <class... Arguments>
  void line(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    text_ += fmt::format(format, std::forward<Arguments>(arguments)...) + '\n';
  }

  // The position keeps equal weights apart.
  static std::string sum_of(std::span<const Term> terms) {
    std::vector<std::string> elements;
    for (const auto [lit, weight] : terms)
      elements.push_back(fmt::format("{},{} : {}", weight, elements.size(), spell(lit)));
    return fmt::format("#sum {{ {} }}", fmt::join(elements, "; "));
  }

  static std::string count_of(std::span<const Lit> lits) {
    std::vector<Term> terms;
    for (const Lit lit : lits) terms.push_back({lit});
    return sum_of(terms);
  }

  void add_rule(const Program::Rule& rule) {
    std::vector<std::string> heads;
    for (const Var atom : rule.head) heads.push_back(spell(Lit{atom}));
    std::string body = "model(M)";
    for (const Term& term : rule.needs_all ? rule.body : std::span<const Term>{})
      body += ", " + spell(term.lit);
    if (!rule.needs_all) body += fmt::format(", {} >= {}", sum_of(rule.body), rule.bound);
    const bool is_choice = rule.kind == HeadKind::choice;
    line("{}{}{} :- {}.", is_choice ? "{ " : "", fmt::join(heads, "; "), is_choice ? " }" : "",
         body);
  }

  void add_constraints() {
    for (const auto clause : program_.clauses()) {
      std::string body;
      for (const Lit lit : clause) body += ", " + spell(~lit);
      line(":- model(M){}.", body);
    }
    for (const auto lits : program_.parities())
      line(":- model(M), K = 0..{}, {} = 2*K.", lits.size() / 2, count_of(lits));
    for (const auto lits : program_.one_ofs()) line(":- model(M), {} != 1.", count_of(lits));
  }

  // The models are independent, so their total is optimal exactly when each of them is.
  void add_objective() {
    std::size_t priority = program_.objective().size();
    for (const auto& entry : program_.objective()) {
      for (std::size_t i = 0; i < entry.second.size(); ++i)
        line(":~ model(M), {}. [{}@{},{},M]", spell(entry.second[i].lit), entry.second[i].weight,
             priority, i);
      --priority;
    }
  }

  // Each target has a tuple of its own, or equal errors would count once. It is charged what its
  // error exceeds the least possible by, so that a perfect sample is known to be optimal.
  void add_targets() {
    if (problem_.targets.empty()) return;
    const auto size = static_cast<double>(models_);
    const double heaviest = std::ranges::max(problem_.targets, {}, &Target::weight).weight;
    const double scale = std::pow(10, std::floor(std::log10(1e8 / (heaviest * size * size))));
    double floor = 0;
    for (std::size_t t = 0; t < problem_.targets.size(); ++t) {
      const Target& target = problem_.targets[t];
      const auto error = [&](double count) {
        return target.weight * std::pow(count - size * target.probability, 2);
      };
      const double least = error(std::round(size * target.probability));
      floor += least;
      line("count({},C) :- C = 0..{}, #count {{ M : model(M), {} }} = C.", t, models_,
           spell(target.lit));
      for (std::uint64_t count = 0; count <= models_; ++count)
        text_ += fmt::format("error({},{},{}). ", t, count,
                             std::llround(scale * (error(static_cast<double>(count)) - least)));
      text_.back() = '\n';
    }
    line(":~ count(T,C), error(T,C,E). [E@0,T]");
    const double divisor = size * size * static_cast<double>(problem_.cost_terms);
    line("% cost = {} + {} * the last optimization value", floor / divisor, 1 / scale / divisor);
  }

  const Problem& problem_;
  const Program& program_;
  std::uint64_t models_;
  std::string text_;
};

}  // namespace

std::string reification_of(const Problem& problem, std::uint64_t models, bool ignore_minimize) {
  return Reifier{problem, models}.run(ignore_minimize);
}

}  // namespace tiltsat
