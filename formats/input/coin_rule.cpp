#include "formats/input/coin_rule.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <vector>

#include "formats/input/coins.hpp"
#include "formats/input/cost_terms.hpp"
#include "formats/input/rewriting.hpp"
#include "formats/input/statements.hpp"
#include "formats/input/terms.hpp"

namespace tiltsat {
namespace {

constexpr std::size_t kAbsent = std::string_view::npos;

std::size_t find_outside_strings(std::string_view text, std::string_view wanted) {
  for (std::size_t at = 0; at < text.size(); at = text[at] == '"' ? string_end(text, at) : at + 1)
    if (text[at] == wanted[0] && text.substr(at).starts_with(wanted)) return at;
  return kAbsent;
}

// Collects the global variables of a rule, which tell its ground instances apart.
class Instances {
 public:
  const std::set<std::string>& variables() const { return variables_; }

  std::string fresh_variable() { return *variables_.insert(fmt::format("__V{}", ++fresh_)).first; }

  // Returns the literal with a name for each anonymous variable that binds, as ProbLog has one coin
  // for each of its values too.
  std::string add_literal(std::string_view literal) {
    const std::string_view bare = trim(literal);
    const bool binds = !(bare.starts_with("not") && bare.size() > 3 && is_space(bare[3]));
    std::string result;
    for (std::size_t at = 0; at < literal.size();) {
      std::size_t end = at + 1;
      if (literal[at] == '"') end = string_end(literal, at);
      if (literal[at] == '{') end = bracket_end(literal, at).value_or(literal.size());
      if (is_name_char(literal[at]))
        while (end < literal.size() && is_name_char(literal[end])) ++end;
      const std::string_view token = literal.substr(at, end - at);
      const std::size_t letter = token.find_first_not_of("_'");
      if (letter != kAbsent && is_upper(token[letter])) variables_.emplace(token);
      result += token == "_" && binds ? fresh_variable() : std::string{token};
      at = end;
    }
    return result;
  }

  // A conditional literal has only local variables, and its condition runs up to the next `;`.
  std::string add_body(std::string_view body) {
    std::vector<std::string> groups;
    for (const std::string_view group : split_outside_brackets(body, ';')) {
      std::vector<std::string> literals;
      bool local = false;
      for (const std::string_view literal : split_outside_brackets(group, ',')) {
        local = local || split_outside_brackets(literal, ':').size() > 1;
        literals.push_back(local ? std::string{literal} : add_literal(literal));
      }
      groups.push_back(fmt::format("{}", fmt::join(literals, ",")));
    }
    return fmt::format("{}", fmt::join(groups, ";"));
  }

 private:
  std::set<std::string> variables_;
  std::size_t fresh_ = 0;
};

void check_head(std::string_view head) {
  const std::string_view name = trim(head.substr(0, head.find('(')));
  const std::string_view bare = trim(name.substr(name.starts_with('-') ? 1 : 0));
  const std::size_t open = head.find('(');
  const bool one_atom = !bare.empty() && std::ranges::all_of(bare, is_name_char) &&
                        (open == kAbsent || bracket_end(head, open) == head.size());
  if (one_atom) return;
  throw TextError{"a probability must be followed by a single atom, not " + in_quotes(head)};
}

// A head with variables in place of its arguments, so that each value of a pool or an interval in
// them is an instance of its own.
std::string generalise(std::string_view head, Instances& instances) {
  const std::size_t open = head.find('(');
  const auto pooled = split_outside_brackets(head.substr(open + 1, head.size() - open - 2), ';');
  const std::size_t arity = split_outside_brackets(pooled.front(), ',').size();
  for (const std::string_view tuple : pooled)
    if (split_outside_brackets(tuple, ',').size() != arity)
      throw TextError{"a probabilistic head cannot pool atoms of different arities"};
  std::vector<std::string> variables;
  while (variables.size() < arity) variables.push_back(instances.fresh_variable());
  return fmt::format("{}({})", head.substr(0, open), fmt::join(variables, ","));
}

std::string on_one_line(std::string text) {
  std::ranges::replace(text, '\n', ' ');
  return text;
}

// Splits `0.2::x; 0.5::y` into its heads, and appends their probabilities.
std::vector<std::string> split_heads(std::string_view text, std::vector<double>& probabilities) {
  std::vector<std::string> heads;
  for (const std::string_view side : split_outside_brackets(text, ';')) {
    const std::size_t prefix = probability_prefix(side);
    if (prefix == 0) throw TextError{"each head of an annotated disjunction needs a probability"};
    probabilities.push_back(parse_probability(side.substr(0, prefix - 2)));
    check_head(heads.emplace_back(on_one_line(std::string{trim(side.substr(prefix))})));
  }
  remainder_of(probabilities);
  return heads;
}

}  // namespace

std::size_t find_neck(std::string_view rule) {
  for (std::size_t from = 0;; from += 2) {
    const std::size_t found = find_outside_strings(rule.substr(from), ":-");
    if (found == kAbsent) return kAbsent;
    from += found;
    if (!rule.substr(0, from).ends_with(':')) return from;
  }
}

std::optional<CoinRule> rewrite_coin_rule(std::string_view statement, std::size_t number) {
  if (probability_prefix(statement) == 0) {
    // Theory atoms may define the operator `::`; they are refused after grounding.
    if (find_outside_strings(statement, "::") == kAbsent || statement.starts_with("#theory"))
      return std::nullopt;
    throw TextError{
        "only a number can stand before '::', and only before a head; computed probabilities "
        "need a ProbLog file (.pl)"};
  }
  const std::string_view rule = statement.substr(0, statement.size() - 1);
  const std::size_t neck = find_neck(rule);
  CoinRule result;
  std::vector<std::string> heads = split_heads(rule.substr(0, neck), result.probabilities);

  Instances instances;
  for (const std::string& head : heads) instances.add_literal(head);
  const std::string_view written = neck == kAbsent ? "" : trim(rule.substr(neck + 2));
  std::string body = written.empty() ? "#true" : on_one_line(instances.add_body(written));
  for (std::string& head : heads) {
    if (find_outside_strings(head, "..") == kAbsent && find_outside_strings(head, ";") == kAbsent)
      continue;
    if (heads.size() > 1)
      throw TextError{"an annotated disjunction cannot hold pools or intervals"};
    const std::string general = generalise(head, instances);
    body = fmt::format("{}={};{}", general, head, body);
    head = general;
  }

  // The coin is free even where the body fails, so its target is the rule's probability itself.
  for (const std::string& head : heads) {
    std::string coin = fmt::format("{}{},{}", kCoinPrefix, number++, head);
    for (const std::string& variable : instances.variables()) coin += "," + variable;
    result.text += fmt::format("{0}:-{1};{2}). #external {2}):{1}. [free] ", head, body, coin);
  }
  return result;
}

}  // namespace tiltsat
