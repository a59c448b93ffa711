#pragma once

#include <stdexcept>

namespace tiltsat {

// The message names the place, if there is one, and the cause.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Options that are out of range or do not fit together.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct WriteError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// An interrupt struck before there was a problem to work on.
struct Interrupted : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace tiltsat
