#include "cli/commands.hpp"

#include <sysexits.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <deque>
#include <new>

#include "api/infer.hpp"
#include "api/reify.hpp"
#include "cli/arguments.hpp"
#include "cli/report.hpp"
#include "cli/signals.hpp"
#include "formats/output/ablation.hpp"
#include "formats/output/maxsat.hpp"
#include "formats/output/queries.hpp"
#include "problem/errors.hpp"

namespace tiltsat {
namespace {

constexpr int kExitSatisfiable = 10;
constexpr int kExitUnsatisfiable = 20;
constexpr int kExitInfeasible = 21;
constexpr int kExitLimit = 22;

int exit_status(const Ending& result) {
  if (result.status == Status::unsatisfiable) return kExitUnsatisfiable;
  if (result.status == Status::infeasible) return kExitInfeasible;
  return result.status == Status::done ? EX_OK : kExitLimit;
}

// The SAT competition's codes on DIMACS. On programs clasp's, which add up.
int exit_status(const SolveResult& result, Dialect dialect) {
  const int found = result.models > 0 ? kExitSatisfiable : 0;
  const int exhausted = result.exhausted ? kExitUnsatisfiable : 0;
  if (dialect == Dialect::dimacs) return found != 0 ? found : exhausted;
  return found + exhausted + (result.status == Status::limit ? 1 : 0);
}

int run_solve(const Problem& problem, const Arguments& arguments, Report& report) {
  OutputFile file{arguments.output};
  const auto writer = make_writer(problem, file, arguments.writer);
  const SolveResult result = arguments.proof.empty() ? solve(problem, arguments.solve, *writer)
                                                     : solve_with_proof(problem, arguments.solve,
                                                                        *writer, arguments.proof);
  writer->finish(result);
  file.commit();
  report.summary(result);
  return exit_status(result, problem.dialect);
}

int run_sample(const Problem& problem, Arguments& arguments, SampleFunction sampler,
               Report& report) {
  OutputFile file{arguments.output};
  const auto writer = make_writer(problem, file, arguments.writer);
  const bool as_json = arguments.writer.format == OutputFormat::json;
  // Models that scroll by on the same terminal are progress enough.
  const bool models_scroll = file.is_interactive() && !arguments.writer.quiet && !as_json;
  if (isatty(STDERR_FILENO) != 0 && !models_scroll)
    arguments.sample.progress = [&](std::uint64_t models, const std::function<double()>& cost) {
      report.progress(models, cost);
    };

  const SampleResult result = sampler(problem, arguments.sample, *writer);
  report.clear_progress();
  writer->finish(result);
  // JSON always holds the verdict; otherwise a run without models must not wipe an earlier sample.
  if (result.size > 0 || as_json || !file.replaces_a_file()) file.commit();
  report.summary(problem, result);
  return exit_status(result);
}

int run_infer(const Problem& problem, const Arguments& arguments, Report& report) {
  OutputFile file{arguments.output};
  const InferResult result = infer(problem, arguments.infer);
  write_queries(result, file, arguments.writer.format);
  if (!result.queries.empty() || arguments.writer.format == OutputFormat::json ||
      !file.replaces_a_file())
    file.commit();
  report.summary(result);
  return exit_status(result);
}

template <class Input>
Input with_warnings(Input input) {
  for (const std::string& warning : input.warnings)
    std::fprintf(stderr, "tiltsat: warning: %s\n", warning.c_str());
  return input;
}

int run_maxsat(Arguments& arguments, Report& report) {
  const Source source = read_source(arguments.files.empty() ? "-" : arguments.files.front());
  catch_termination();
  const WeightedCnf cnf = with_warnings(read_wcnf(source));
  OutputFile file{arguments.output};
  arguments.maxsat.on_improvement = [&](Penalty cost) {
    write_improvement(cost, file, arguments.writer);
  };
  const MaxSatResult result = maxsat(cnf, arguments.maxsat);
  write_maxsat(result, file, arguments.writer);
  if (result.cost || result.unsatisfiable || !file.replaces_a_file()) file.commit();
  report.summary(result);
  return (result.cost ? kExitSatisfiable : 0) +
         (result.unsatisfiable || result.is_optimal() ? kExitUnsatisfiable : 0);
}

int run_ablate(const Arguments& arguments, Report& report) {
  std::deque<Problem> problems;
  std::vector<NamedProblem> named;
  for (const std::string& path :
       arguments.files.empty() ? std::vector<std::string>{"-"} : arguments.files)
    named.push_back(
        {path, &problems.emplace_back(with_warnings(load_files({&path, 1}, arguments.load)))});
  catch_termination();

  OutputFile file{arguments.output};
  const AblateResult result = ablate(named, arguments.ablate);
  write_ablation(result.runs, result, file, arguments.writer.format);
  if (!summarize(result.runs).empty() || !file.replaces_a_file()) file.commit();
  if (arguments.writer.format != OutputFormat::text)
    std::fputs(ablation_table(result.runs).c_str(), stderr);
  report.summary(result);
  return exit_status(result);
}

int run_reify(const Problem& problem, const Arguments& arguments) {
  if (arguments.writer.format != OutputFormat::text) throw UsageError{"a reified program is text"};
  OutputFile file{arguments.output};
  file.write(reify(problem, arguments.copies, arguments.sample.ignore_minimize));
  file.commit();
  return EX_OK;
}

int run(Arguments& arguments, SampleFunction sampler) {
  Report report;
  arguments.load.interrupt = arguments.sample.interrupt = arguments.infer.interrupt =
      arguments.ablate.interrupt = arguments.maxsat.interrupt = arguments.solve.solver.interrupt =
          &process_interrupt();
  if (arguments.time_limit) start_time_limit(*arguments.time_limit);
  if (arguments.command == Command::ablate) return run_ablate(arguments, report);
  if (arguments.command == Command::maxsat) return run_maxsat(arguments, report);

  const Problem problem = with_warnings(load_files(arguments.files, arguments.load));
  if (arguments.command == Command::reify) return run_reify(problem, arguments);
  catch_termination();
  if (arguments.command == Command::infer) return run_infer(problem, arguments, report);
  if (arguments.command == Command::solve) return run_solve(problem, arguments, report);
  return run_sample(problem, arguments, sampler, report);
}

int fail(const char* message, int status) {
  std::fprintf(stderr, "tiltsat: %s\n", message);
  return status;
}

}  // namespace

int run_command_line(int argc, const char* const* argv, SampleFunction sampler) {
  // A closed pipe and a limit on file sizes are failed writes like any other.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  std::optional<Arguments> arguments;
  try {
    arguments = parse_arguments(argc, argv);
    return arguments ? run(*arguments, sampler) : EX_OK;
  } catch (const UsageError& error) {
    return fail(error.what(), EX_USAGE);
  } catch (const InputError& error) {
    return fail(error.what(), EX_DATAERR);
  } catch (const WriteError& error) {
    return fail(error.what(), EX_IOERR);
  } catch (const Interrupted& error) {
    return fail(error.what(), arguments && arguments->command == Command::solve ? 1 : kExitLimit);
  } catch (const std::bad_alloc&) {
    return fail("out of memory", EX_OSERR);
  } catch (const std::exception& error) {
    return fail(error.what(), EX_OSERR);
  }
}

}  // namespace tiltsat
