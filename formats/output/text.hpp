#pragma once

#include "formats/output/writer.hpp"

namespace tiltsat {

// One line of signed variables per model, ended by 0.
std::unique_ptr<Writer> make_dimacs_writer(const Names& variables, OutputFile& file);
// The `s` and `v` lines of the SAT competition.
std::unique_ptr<Writer> make_competition_writer(const Names& variables, OutputFile& file);
// clingo's layout.
std::unique_ptr<Writer> make_answer_writer(const Names& atoms, OutputFile& file);

}  // namespace tiltsat
