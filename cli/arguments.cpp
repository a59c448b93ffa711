#include "cli/arguments.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <random>

#include "api/choices.hpp"
#include "formats/input/scanner.hpp"
#include "heuristics/policy.hpp"
#include "problem/errors.hpp"

namespace tiltsat {
namespace {

// An option whose value is one of the given words.
template <class Value, std::size_t Count>
void add_choice(CLI::App& app, const std::string& name, Value& value,
                const Choices<Value, Count>& choices, const std::string& help) {
  std::vector<std::string> words;
  words.reserve(choices.size());
  for (const auto& choice : choices) words.emplace_back(choice.first);
  const auto store = [&value, name, choices](const std::string& word) {
    value = choose(name, choices, word);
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

void add_run_options(CLI::App& app, Arguments& arguments) {
  add_choice(app, "--format", arguments.writer.format,
             Choices<OutputFormat, 4>{{{"text", OutputFormat::text},
                                       {"json", OutputFormat::json},
                                       {"jsonl", OutputFormat::jsonl},
                                       {"csv", OutputFormat::csv}}},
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
                            "Threads for sampling, estimates and ablations (default 1)")
      ->type_name("K");
}

void add_common(CLI::App& app, Arguments& arguments, bool& ignore_minimize) {
  app.add_option("FILE", arguments.files,
                 "DIMACS, aspif or source programs, compressed or not; standard input if none or -")
      ->type_name("");
  add_repeatable(app, "-c,--const", arguments.load.constants, "NAME=VALUE",
                 "Set a constant for the grounder");
  add_choice(app, "--input-format", arguments.load.format, kInputFormats,
             "By default the header decides, then the extension");
  add_choice(app, "--opt-mode", ignore_minimize,
             Choices<bool, 2>{{{"opt", false}, {"ignore", true}}}, "Whether #minimize counts");
  app.add_flag("--allow-scripts", arguments.load.allow_scripts,
               "Let the grounder run #script blocks");
  add_run_options(app, arguments);
}

std::string policy_help() {
  return fmt::format("{}, each as NAME[:SETTING=NUMBER,...]", fmt::join(policy_names(), ", "));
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
  add_choice(app, "--method", options.method, kMethods,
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
  app.add_option("--policy", options.policy,
                 "auto: exact draws where they are cheap, else tilted; maxent: always exact; or "
                 "branch by " +
                     policy_help())
      ->type_name("NAME");
  add_choice(app, "--lanes", options.lanes, kLaneUses, "Whether to build 512 models at a time");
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

void add_ablate(CLI::App& app, Arguments& arguments) {
  AblateOptions& options = arguments.ablate;
  add_repeatable(app, "--policy", options.policies, "NAME", "By default all of " + policy_help());
  add_number<std::uint32_t>(app, "--seeds", options.seeds, "Runs per policy and file (default 5)")
      ->type_name("K");
  add_number<double>(app, "-t,--threshold", options.threshold, "The cost to reach (default 1e-6)")
      ->type_name("COST");
  add_number<std::uint64_t>(app, "-n,--models", options.most_models,
                            "The budget of each run (default 10000)")
      ->type_name("N");
  add_choice(app, "--lanes", options.on_lanes, Choices<bool, 2>{{{"off", false}, {"on", true}}},
             "For all policies or, by default, for none");
  add_numbers(app, arguments.load);
  add_common(app, arguments, options.ignore_minimize);
  app.footer("Each FILE is a problem of its own. Formats other than text hold the traces.");
}

void add_reify(CLI::App& app, Arguments& arguments) {
  add_number<std::uint64_t>(app, "-n,--models", arguments.copies, "The size of the sample")
      ->type_name("N")
      ->required();
  add_numbers(app, arguments.load);
  add_common(app, arguments, arguments.sample.ignore_minimize);
}

void add_maxsat(CLI::App& app, Arguments& arguments) {
  app.add_option("FILE", arguments.files,
                 "WCNF or CNF, compressed or not; standard input if none or -")
      ->expected(0, 1)
      ->type_name("");
  add_choice(app, "--method", arguments.maxsat.method, kMaxSatMethods,
             "By default local search and CDCL take turns; lbm moves by a network's energy alone");
  add_run_options(app, arguments);
  app.footer("It runs until the optimum is proved, the time is up, or Ctrl-C or SIGTERM strikes.");
}

struct Subcommand {
  Command command;
  const char* name;
  void (*add_options)(CLI::App&, Arguments&);
  const char* help;
};

constexpr std::array kSubcommands{
    Subcommand{Command::sample, "sample", add_sample,
               "Draw models whose frequencies meet the targets"},
    Subcommand{Command::infer, "infer", add_infer, "Compute the probabilities of queries"},
    Subcommand{Command::solve, "solve", add_solve, "Decide satisfiability, enumerate or optimise"},
    Subcommand{Command::ablate, "ablate", add_ablate, "Compare branching policies"},
    Subcommand{Command::reify, "reify", add_reify,
               "Write the search for a sample as an optimisation program"},
    Subcommand{Command::maxsat, "maxsat", add_maxsat,
               "Minimise the weight of the false soft clauses"},
};

}  // namespace

std::optional<Arguments> parse_arguments(int argc, const char* const* argv) {
  Arguments arguments;
  CLI::App app{"Samples models of SAT formulas and answer set programs to meet target frequencies.",
               "tiltsat"};
  app.set_version_flag("--version", "tiltsat " TILTSAT_VERSION);
  app.require_subcommand(0, 1);
  for (const Subcommand& entry : kSubcommands)
    entry.add_options(*app.add_subcommand(entry.name, entry.help), arguments);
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
  const CLI::App& chosen = *app.get_subcommands().front();
  arguments.command =
      std::ranges::find(kSubcommands, chosen.get_name(), &Subcommand::name)->command;
  arguments.maxsat.until_interrupted = arguments.time_limit.has_value();
  arguments.infer.seed = arguments.ablate.seed = arguments.maxsat.seed = arguments.sample.seed;
  arguments.infer.threads = arguments.ablate.threads = arguments.sample.threads;
  arguments.writer.competition = arguments.command == Command::solve;
  arguments.writer.weighted = arguments.sample.lottery && !arguments.sample.draws;
  // A draw that anyone could predict would not be fair.
  if (arguments.sample.draws && chosen.count("--seed") == 0) {
    std::random_device entropy;
    // 53 bits survive any JSON reader.
    arguments.sample.seed = (std::uint64_t{entropy()} << 21) ^ entropy();
  }
  return arguments;
}

}  // namespace tiltsat
