#pragma once

// As much of clingo's lexical syntax as it takes to find where statements start and end.

#include <string>
#include <string_view>
#include <vector>

#include "formats/input/source.hpp"

namespace tiltsat {

// The text with spaces in place of comments and carriage returns, so that positions do not move.
std::string without_comments(const Source& source);

// The statements of a text without comments, each up to its closing dot. A script is one statement,
// and so is the bracket after a weak constraint or an external.
std::vector<std::string_view> split_statements(std::string_view text);

// The length of a leading `0.3::`, or 0 if there is none.
std::size_t probability_prefix(std::string_view text);

}  // namespace tiltsat
