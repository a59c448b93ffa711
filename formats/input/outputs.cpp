#include "formats/input/outputs.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "formats/input/atoms.hpp"
#include "formats/input/coins.hpp"
#include "formats/input/cost_terms.hpp"
#include "formats/input/formula.hpp"
#include "formats/input/scanner.hpp"
#include "formats/input/terms.hpp"
#include "problem/errors.hpp"

namespace tiltsat {
namespace {

constexpr double kProbabilityScale = 10'000;

bool is_reserved(std::string_view text) {
  constexpr std::array<std::string_view, 4> kPrefixes{"_pr_(", "_cost_(", "_pat_(", "_eval_("};
  return text.starts_with('_') && text.ends_with(')') &&
         std::ranges::any_of(kPrefixes, [&](std::string_view p) { return text.starts_with(p); });
}

// `query` and `evidence` are also everyday predicate names, so only facts of their shape count.
bool is_inference_fact(const Output& output) {
  if (output.condition != kTrue) return false;
  if (output.text.starts_with("query(")) return decompose(output.text).arguments.size() == 1;
  if (!output.text.starts_with("evidence(")) return false;
  const auto arguments = decompose(output.text).arguments;
  return arguments.size() == 1 ||
         (arguments.size() == 2 && (arguments[1] == "true" || arguments[1] == "false"));
}

class Interpreter {
 public:
  Interpreter(const Source& aspif, const Rewriting* origin, Problem& problem)
      : aspif_{aspif}, origin_{origin}, problem_{problem} {}

  void run(std::span<const Output> outputs) {
    std::vector<Output> special;
    for (const Output& output : outputs) {
      if (is_reserved(output.text) || is_inference_fact(output)) {
        special.push_back(output);
      } else {
        register_name(output);
      }
    }
    for (const std::vector<Target>& sides : sides_) add_coin(sides, problem_);
    for (const Output& term : shown_terms_)
      if (!problem_.names.find(term.text))
        problem_.names.add(term.text, *problem_.shown.find(term.text));

    Names seen;
    for (const Output& fact : special) {
      if (const std::uint32_t known = seen.size(); seen.add(fact.text, kTrue) < known) continue;
      try {
        apply(fact);
      } catch (const TextError& error) {
        throw InputError{describe(fact, error)};
      }
    }
  }

 private:
  // A name with several conditions holds if any of them does.
  void bind(Names& names, std::string_view text, Lit condition) {
    const std::uint32_t entry = names.add(text, condition);
    const Lit known = names.lits()[entry];
    if (known != condition)
      names.rebind(entry, problem_.program.any_of(std::array{known, condition}));
  }

  void register_name(const Output& output) {
    if (origin_ != nullptr && output.text.starts_with(kCoinPrefix)) return add_side(output);
    if (origin_ != nullptr && output.text.starts_with(kShownTermPrefix)) {
      const std::string_view term = decompose(output.text).arguments.front();
      shown_terms_.push_back({term, output.condition});
      return bind(problem_.shown, term, output.condition);
    }
    bind(problem_.names, output.text, output.condition);
    if (origin_ == nullptr || origin_->shows(output.text))
      bind(problem_.shown, output.text, output.condition);
  }

  void add_side(const Output& output) {
    const auto arguments = decompose(output.text).arguments;
    const auto number = parse_number<std::size_t>(arguments.front());
    if (!number || *number >= origin_->coins.size() || arguments.size() < 2)
      throw InputError{place(output) + ": the predicate '__coin' is reserved"};
    const Rewriting::Coin& coin = origin_->coins[*number];
    const std::string instance = fmt::format(
        "{},{}", coin.first_side, fmt::join(arguments.begin() + 2, arguments.end(), ","));
    const std::uint32_t group = instances_.add(instance, kTrue);
    sides_.resize(instances_.size());
    sides_[group].push_back(
        {fmt::format("{} ({})", arguments[1], coin.place), output.condition, coin.probability});
  }

  // An atom that the grounder has dropped is false, unless its predicate looks misspelt.
  Lit meaning_of(std::string_view argument) {
    if (const auto atom = find_atom(problem_, argument)) return atom->lit;
    if (argument.starts_with('"')) return parse_formula(unquote(argument), problem_);
    const std::string_view predicate = decompose(argument).name;
    if (origin_ != nullptr &&
        origin_->may_derive(predicate.substr(predicate.starts_with('-') ? 1 : 0)))
      return kFalse;
    return resolve_atom(problem_, argument).lit;
  }

  void add_inference_fact(const Output& fact) {
    const auto [name, arguments] = decompose(fact.text);
    try {
      const Lit lit = meaning_of(arguments[0]);
      if (name == "query") problem_.queries.add(unquote(arguments[0]), lit);
      if (name == "evidence")
        problem_.evidence.push_back(lit ^ (arguments.size() == 2 && arguments[1] == "false"));
    } catch (const TextError& error) {
      auto& refusal = name == "query" ? problem_.query_refusal : problem_.sampling_refusal;
      if (!refusal) refusal = describe(fact, error);
    }
  }

  std::string describe(const Output& fact, const TextError& error) const {
    return fmt::format("{}: in {}: {}", place(fact), in_quotes(fact.text), error.what());
  }

  std::string place(const Output& output) const {
    if (origin_ != nullptr) return origin_->place_of_fact(output.text);
    return aspif_.place(static_cast<std::size_t>(output.text.data() - aspif_.text.data()));
  }

  void apply(const Output& fact) {
    const auto [name, arguments] = decompose(fact.text);
    if (fact.condition != kTrue) throw TextError{"this must be a fact after grounding"};
    const auto expect_arguments = [&, found = arguments.size()](std::size_t count) {
      if (found != count) throw TextError{fmt::format("expected {} argument(s)", count)};
    };
    if (name == "_pr_") {
      expect_arguments(2);
      add_target(arguments[0], arguments[1]);
    } else if (name == "_cost_") {
      expect_arguments(1);
      add_cost_term(unquote(arguments[0]), problem_);
    } else if (name == "_pat_") {
      expect_arguments(1);
      problem_.parameters.push_back(resolve_atom(problem_, arguments[0]).lit);
    } else if (name == "_eval_") {
      if (arguments.size() < 2) expect_arguments(2);
      if (arguments[1] != "\"?\"") return;  // A value from an earlier run.
      add_term(unquote(arguments[0]), problem_, problem_.evaluations);
    } else {
      add_inference_fact(fact);
    }
  }

  void add_target(std::string_view atom, std::string_view scaled) {
    if (scaled == "\"?\"") return;
    const auto number = parse_number<double>(scaled);
    if (!number || !(*number >= 0 && *number <= kProbabilityScale))
      throw TextError{"the probability must be a whole number from 0 to 10000"};
    NamedAtom named = resolve_atom(problem_, atom);
    problem_.add_target({std::move(named.name), named.lit, *number / kProbabilityScale});
  }

  const Source& aspif_;
  const Rewriting* origin_;
  Problem& problem_;
  std::vector<Output> shown_terms_;
  Names instances_;                         // Of probabilistic rules.
  std::vector<std::vector<Target>> sides_;  // Per instance.
};

}  // namespace

void interpret_outputs(std::span<const Output> outputs, const Source& aspif,
                       const Rewriting* origin, Problem& problem) {
  Interpreter{aspif, origin, problem}.run(outputs);
}

}  // namespace tiltsat
