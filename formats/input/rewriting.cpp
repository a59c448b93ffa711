#include "formats/input/rewriting.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "formats/input/coin_rule.hpp"
#include "formats/input/scanner.hpp"
#include "formats/input/statements.hpp"
#include "formats/input/terms.hpp"
#include "problem/errors.hpp"

namespace tiltsat {
namespace {

namespace fs = std::filesystem;

std::size_t line_breaks(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::count(text, '\n'));
}

// What stands between `directive` and the closing dot, if the statement is that directive.
std::optional<std::string_view> operand_of(std::string_view directive, std::string_view statement) {
  if (!statement.starts_with(directive) || !statement.ends_with('.')) return std::nullopt;
  statement.remove_prefix(directive.size());
  if (is_name_char(statement.front())) return std::nullopt;
  return statement.substr(0, statement.size() - 1);
}

std::optional<Rewriting::Signature> as_signature(std::string_view operand) {
  const std::string text = without_spaces(operand);
  const std::size_t slash = text.find('/');
  if (slash == std::string::npos) return std::nullopt;
  const auto arity = parse_number<std::size_t>(std::string_view{text}.substr(slash + 1));
  const std::string name = text.substr(0, slash);
  const std::string_view bare = std::string_view{name}.substr(name.starts_with('-') ? 1 : 0);
  const std::size_t letter = bare.find_first_not_of('_');
  if (!arity || letter == std::string_view::npos || !is_lower(bare[letter]) ||
      !std::ranges::all_of(bare, is_name_char))
    return std::nullopt;
  return Rewriting::Signature{name, *arity};
}

class Rewriter {
 public:
  Rewriter(bool allow_scripts, IncludedFiles& included)
      : allow_scripts_{allow_scripts}, included_{included} {}

  // Like the grounder, this reads each file once, however often it is named.
  void add_file(const Source& source) {
    std::error_code ignored;
    if (!files_.insert(fs::weakly_canonical(source.name, ignored)).second && !ignored) return;
    result_.segments.push_back({lines_, source.name, 1});
    const std::string text = without_comments(source);
    std::size_t line = 1;
    std::size_t copied = 0;
    for (const std::string_view statement : split_statements(text)) {
      const auto start = static_cast<std::size_t>(statement.data() - text.data());
      const std::string_view gap = std::string_view{text}.substr(copied, start - copied);
      emit(gap);
      line += line_breaks(gap);
      try {
        add_statement(statement, source, line);
      } catch (const TextError& error) {
        throw InputError{fmt::format("{}:{}: {}", source.name, line, error.what())};
      }
      line += line_breaks(statement);
      copied = start + statement.size();
    }
    emit("\n#program base.\n");
  }

  Rewriting take() { return std::move(result_); }

 private:
  void emit(std::string_view text) {
    result_.text += text;
    lines_ += line_breaks(text);
  }

  // Keeps the lines and columns of what follows.
  void emit_blank(std::string_view statement) {
    std::string blank{statement};
    std::ranges::replace_if(blank, [](char c) { return c != '\n'; }, ' ');
    emit(blank);
  }

  void add_statement(std::string_view statement, const Source& source, std::size_t line) {
    if (statement.starts_with("#script")) {
      if (!allow_scripts_)
        throw TextError{"a #script runs as code; pass --allow-scripts if you trust this file"};
      return emit(statement);
    }
    if (const auto shown = operand_of("#show", statement)) return add_show(statement, *shown);
    if (const auto included = operand_of("#include", statement)) {
      include(trim(*included), source);
      result_.segments.push_back({lines_, source.name, line});
      return emit_blank(statement);
    }
    if (!statement.ends_with('.') && !statement.ends_with(']'))
      throw TextError{"the last statement has no closing dot"};
    note_head_words(statement.substr(0, find_neck(statement)));
    const std::size_t first = result_.coins.size();
    const auto rule = rewrite_coin_rule(statement, first);
    if (!rule) return emit(statement);
    for (const double probability : rule->probabilities)
      result_.coins.push_back({probability, fmt::format("{}:{}", source.name, line), first});

    // The rule has grown. A line of its own lets what follows keep its column in messages.
    constexpr std::size_t kWidestIndent = 200;
    const std::string_view before = std::string_view{result_.text}.substr(
        result_.text.size() - std::min(result_.text.size(), kWidestIndent));
    const std::size_t column = before.size() - (before.rfind('\n') + 1);
    emit(rule->text + '\n');
    result_.segments.push_back({lines_, source.name, line});
    emit(std::string(column, ' '));
    emit_blank(statement);
  }

  void note_head_words(std::string_view head) {
    if (head.starts_with("query(") || head.starts_with("evidence(")) return;
    for (std::size_t at = 0; at < head.size(); ++at) {
      const std::size_t start = at;
      while (at < head.size() && is_name_char(head[at])) ++at;
      if (at > start && is_lower(head[start]))
        result_.head_words.add(head.substr(start, at - start), kTrue);
      if (at < head.size() && head[at] == '(' && at > start)
        at = bracket_end(head, at).value_or(head.size()) - 1;
    }
  }

  void add_show(std::string_view statement, std::string_view operand) {
    const auto signature = as_signature(operand);
    if (signature || trim(operand).empty()) {
      auto& shown = result_.shown ? *result_.shown : result_.shown.emplace();
      if (signature) shown.insert(*signature);
      return emit_blank(statement);
    }
    const std::string_view term = split_outside_brackets(operand, ':').front();
    emit(fmt::format("#show {}{}){}.", kShownTermPrefix, term, operand.substr(term.size())));
  }

  void include(std::string_view operand, const Source& from) {
    if (!operand.starts_with('"'))
      throw TextError{fmt::format("#include {} is not supported", in_quotes(operand))};
    const std::pair key{from.name, unquote(operand)};
    if (!included_.contains(key)) included_[key] = find_file(operand, from);
    emit("\n");
    add_file(included_[key]);
  }

  static Source find_file(std::string_view operand, const Source& from) {
    // The grounder's order: the working directory, then the folder of the including file.
    fs::path path = unquote(operand);
    std::error_code ignored;
    if (!fs::exists(path, ignored)) path = fs::path{from.name}.parent_path() / path;
    if (!fs::exists(path, ignored)) throw TextError{"cannot find the file " + std::string{operand}};
    return read_source(path.string());
  }

  bool allow_scripts_;
  IncludedFiles& included_;
  Rewriting result_;
  std::size_t lines_ = 1;
  std::set<fs::path> files_;
};

}  // namespace

bool Rewriting::shows(std::string_view atom) const {
  if (!shown) return true;
  const Compound parts = decompose(atom);
  return shown->contains({std::string{parts.name}, parts.arguments.size()});
}

std::string Rewriting::place_of_line(std::size_t line) const {
  const auto after =
      std::ranges::upper_bound(segments, std::max<std::size_t>(line, 1), {}, &Segment::line);
  const Segment& segment = *std::prev(after);
  return fmt::format("{}:{}", segment.file, segment.file_line + line - segment.line);
}

std::string Rewriting::place_of_fact(std::string_view fact) const {
  // Ever shorter starts of the fact, since variables and spaces may stand in its source.
  std::size_t at = text.find(fact);
  for (std::size_t end = fact.size(); at == std::string::npos && end > 0; --end)
    if (fact[end - 1] == '(' || fact[end - 1] == ',') at = text.find(fact.substr(0, end));
  if (at == std::string::npos) return segments.front().file;
  return place_of_line(1 + line_breaks(std::string_view{text}.substr(0, at)));
}

Rewriting rewrite(std::span<const Source> sources, bool allow_scripts, IncludedFiles* included) {
  IncludedFiles unkept;
  Rewriter rewriter{allow_scripts, included != nullptr ? *included : unkept};
  for (const Source& source : sources) rewriter.add_file(source);
  return rewriter.take();
}

}  // namespace tiltsat
