#include "cli/arguments.hpp"

#include <CLI/CLI.hpp>
#include <random>

#include "formats/input/scanner.hpp"
#include "heuristics/policy.hpp"
#include "problem/errors.hpp"

namespace tiltsat {
namespace {

// An option whose value is one of the given words.
template <class Value>
void add_choice(CLI::App& app, const std::string& name, Value& value,
                const std::vector<std::pair<std::string, Value>>& choices,
                const std::string& help) {
  std::vector<std::string> words;
  words.reserve(choices.size());
  for (const auto& choice : choices) words.push_back(choice.first);
  const auto store = [&value, choices](const std::string& word) {
    for (const auto& choice : choices)
      if (choice.first == word) value = choice.second;
  };
  app.add_option_function<std::string>(name, store, help)
      ->check(CLI::IsMember{words})
      ->type_name("");
}

// CLI11 would take -1 for a huge count, and 010 for 8.
template <class Number, class Destination>
CLI::Option* add_number(CLI::App& app, const std::string& name, Destination& value,
                        const std::string& help) {
  const auto store = [&value, name](const std::string& text) {
    const auto number = parse_number<Number>(text);
    if (!number || !(static_cast<double>(*number) >= 0))
      throw CLI::ValidationError{name, std::string{"expected a "} +
                                           (std::is_integral_v<Number> ? "whole " : "") +
                                           "number of at least 0, found " + in_quotes(text)};
    value = Number{*number};
  };
  return app.add_option_function<std::string>(name, store, help);
}

void add_repeatable(CLI::App& app, const std::string& name, std::vector<std::string>& values,
                    const std::string& placeholder, const std::string& help) {
  const auto store = [&values](const std::string& value) { values.push_back(value); };
  app.add_option_function<std::string>(name, store, help)
      ->trigger_on_parse()
      ->type_name(placeholder);
}

void add_common(CLI::App& app, Arguments& arguments, bool& ignore_minimize) {
  app.add_option("FILE", arguments.files,
                 "DIMACS, aspif or source programs, compressed or not; standard input if none or -")
      ->type_name("");
  add_repeatable(app, "-c,--const", arguments.load.constants, "NAME=VALUE",
                 "Set a constant for the grounder");
  add_choice(app, "--input-format", arguments.load.format,
             {{"auto", InputFormat::automatic},
              {"dimacs", InputFormat::dimacs},
              {"aspif", InputFormat::aspif},
              {"lp", InputFormat::lp},
              {"problog", InputFormat::problog}},
             "By default the header decides, then the extension");
  add_choice(app, "--opt-mode", ignore_minimize, {{"opt", false}, {"ignore", true}},
             "Whether #minimize counts");
  app.add_flag("--allow-scripts", arguments.load.allow_scripts,
               "Let the grounder run #script blocks");
  add_choice(app, "--format", arguments.writer.format,
             {{"text", OutputFormat::text},
              {"json", OutputFormat::json},
              {"jsonl", OutputFormat::jsonl},
              {"csv", OutputFormat::csv}},
             "How to write the results");
  app.add_option("-o,--output", arguments.output, "Write the results to this file")
      ->type_name("FILE");
  app.add_flag("-q,--quiet", arguments.writer.quiet, "Do the same work but print no models");
  add_number<double>(app, "--time-limit", arguments.time_limit,
                     "Stop then, and write what there is")
      ->type_name("SECONDS");
  add_number<std::uint64_t>(app, "--seed", arguments.sample.seed,
                            "The same seed gives the same sample (default 1)")
      ->type_name("S");
  add_number<std::uint32_t>(app, "--threads", arguments.sample.threads,
                            "Threads for sampling (default 1)")
      ->type_name("K");
}

void add_numbers(CLI::App& app, LoadOptions& load) {
  add_repeatable(app, "--target", load.targets, "FORMULA=P",
                 "Make a formula true in this share of the models");
  add_repeatable(app, "--cost", load.costs, "TERM", "Add a cost term, such as (0.3-f(a))^2");
  add_repeatable(app, "--evidence", load.evidence, "FORMULA",
                 "Condition on this, once the targets are met");
}

void add_infer(CLI::App& app, Arguments& arguments) {
  InferOptions& options = arguments.infer;
  add_repeatable(app, "--query", arguments.load.queries, "FORMULA",
                 "A probability to report; by default the input's queries, or all shown atoms");
  add_numbers(app, arguments.load);
  add_number<double>(app, "--tolerance", options.tolerance,
                     "The half-width of an estimate's 95% interval (default 0.001)")
      ->type_name("E");
  app.add_flag("--bounds", options.bounds,
               "Also give each query's range over all distributions that meet the targets");
  add_choice(
      app, "--method", options.method,
      {{"auto", Method::automatic}, {"exact", Method::exact}, {"estimate", Method::estimate}},
      "By default it counts where that is affordable");
  add_common(app, arguments, options.ignore_minimize);
}

void add_sample(CLI::App& app, Arguments& arguments) {
  SampleOptions& options = arguments.sample;
  add_number<std::uint64_t>(app, "-n,--models", options.models,
                            "Exactly N models; with -t, at least N")
      ->type_name("N");
  add_number<double>(app, "-t,--threshold", options.threshold, "Stop once the cost is at most this")
      ->type_name("COST");
  add_numbers(app, arguments.load);
  app.add_flag("--lottery", options.lottery,
               "A few weighted models that meet the targets within 1e-9");
  add_number<std::uint64_t>(app, "--draw", options.draws,
                            "Print K independent draws from the result, with a fresh seed")
      ->type_name("K");
  std::vector<std::string> policies = policy_names();
  policies.insert(policies.begin(), {std::string{kAutomaticPolicy}, std::string{kMaxentPolicy}});
  app.add_option("--policy", options.policy,
                 "By default exact draws where they are cheap, and else tilted")
      ->check(CLI::IsMember{policies})
      ->type_name("");
  add_choice(app, "--lanes", options.lanes,
             {{"auto", LaneUse::automatic}, {"off", LaneUse::never}, {"on", LaneUse::always}},
             "Whether to build 512 models at a time");
  add_common(app, arguments, options.ignore_minimize);
  app.footer("By default it stops after at least 1,000 models, once every target is within 0.001.");
}

void add_solve(CLI::App& app, Arguments& arguments) {
  SolveOptions& options = arguments.solve;
  add_number<std::uint64_t>(app, "-n,--models", options.models,
                            "At most N models; 0 for all (default 1)")
      ->type_name("N");
  app.add_flag("--project", options.project, "Count models that agree on the sampling set as one");
  app.add_option("--proof", arguments.proof,
                 "Write a DRAT proof, which refutes an unsatisfiable CNF")
      ->type_name("FILE");
  add_common(app, arguments, options.ignore_minimize);
}

}  // namespace

std::optional<Arguments> parse_arguments(int argc, const char* const* argv) {
  Arguments arguments;
  CLI::App app{"Samples models of SAT formulas and answer set programs to meet target frequencies.",
               "tiltsat"};
  app.set_version_flag("--version", "tiltsat " TILTSAT_VERSION);
  app.require_subcommand(0, 1);
  CLI::App& sample =
      *app.add_subcommand("sample", "Draw models whose frequencies meet the targets");
  CLI::App& infer = *app.add_subcommand("infer", "Compute the probabilities of queries");
  CLI::App& solve = *app.add_subcommand("solve", "Decide satisfiability, enumerate or optimise");
  add_sample(sample, arguments);
  add_infer(infer, arguments);
  add_solve(solve, arguments);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw UsageError{std::string{error.what()} + "; see --help"};
  }
  if (app.get_subcommands().empty())
    throw UsageError{"expected a command, such as 'sample', 'infer' or 'solve'; see --help"};
  arguments.command = solve.parsed()   ? Command::solve
                      : infer.parsed() ? Command::infer
                                       : Command::sample;
  arguments.infer.seed = arguments.sample.seed;
  arguments.infer.threads = arguments.sample.threads;
  arguments.writer.competition = solve.parsed();
  arguments.writer.weighted = arguments.sample.lottery && !arguments.sample.draws;
  // A draw that anyone could predict would not be fair.
  if (arguments.sample.draws && sample.count("--seed") == 0) {
    std::random_device entropy;
    // 53 bits survive any JSON reader.
    arguments.sample.seed = (std::uint64_t{entropy()} << 21) ^ entropy();
  }
  return arguments;
}

}  // namespace tiltsat
