#pragma once

#include "formats/output/writer.hpp"

namespace tiltsat {

// The text as one field, quoted where it has to be.
std::string csv_field(std::string_view name);

// A header of names, then a row of 0 and 1 per model. A lottery has a first column of
// probabilities.
std::unique_ptr<Writer> make_csv_writer(const Names& columns, bool weighted, OutputFile& file);

}  // namespace tiltsat
