#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "formats/input/rewriting.hpp"
#include "formats/input/source.hpp"
#include "problem/problem.hpp"
#include "solver/interrupt.hpp"

namespace tiltsat {

enum class InputFormat : std::uint8_t { automatic, dimacs, aspif, lp, problog };

struct CodedCost {
  std::vector<std::string> formulas;  // Whose frequencies the function gets.
  CostFunction function;
};

struct LoadOptions {
  InputFormat format = InputFormat::automatic;
  std::vector<std::string> constants = {};  // NAME=VALUE, for the grounder.
  std::vector<std::string> targets = {};    // FORMULA=P
  std::vector<std::string> costs = {};
  std::vector<CodedCost> coded_costs = {};
  std::vector<std::string> evidence = {};  // Formulas, as are the queries.
  std::vector<std::string> queries = {};
  bool allow_scripts = false;
  // The Python whose `clingo` module grounds where no grounder is installed. By default the one
  // beside the running program, as in a virtual environment.
  std::string python = {};
  // If set, it keeps each file that an #include names, and stands in for the disk from then on.
  IncludedFiles* included = nullptr;
  const Interrupt* interrupt = &kNeverInterrupted;
};

// One DIMACS or aspif text, or any number of source programs in one language.
Problem load(std::span<const Source> sources, const LoadOptions& options = {});

// No path means standard input.
Problem load_files(std::span<const std::string> paths, const LoadOptions& options = {});

}  // namespace tiltsat
