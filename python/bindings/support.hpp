#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <csignal>
#include <optional>
#include <string_view>

#include "api/choices.hpp"
#include "api/limits.hpp"
#include "api/tiltsat.hpp"

namespace tiltsat::python {

namespace nb = nanobind;

// Names come from files, and need not be UTF-8.
nb::str to_text(std::string_view bytes);

using NamedBytes = std::pair<nb::bytes, nb::bytes>;

inline std::string to_string(const nb::bytes& bytes) { return {bytes.c_str(), bytes.size()}; }
inline Source to_source(const NamedBytes& source) {
  return {to_string(source.first), to_string(source.second)};
}

template <class Range>
nb::list to_texts(const Range& texts) {
  nb::list list;
  for (const auto& text : texts) list.append(to_text(text));
  return list;
}

nb::dict describe(const Ending& ending);

// Python acts on Ctrl-C only between bytecodes. While this lives on the main thread, the signal
// also raises an interrupt.
class CtrlC {
 public:
  explicit CtrlC(Interrupt& interrupt);
  CtrlC(const CtrlC&) = delete;
  CtrlC& operator=(const CtrlC&) = delete;
  ~CtrlC();

 private:
  Interrupt* outer_ = nullptr;  // A cost function may call us in turn.
  bool is_active_ = false;
};

// Runs `work` without the GIL, until it ends, the time is up or Ctrl-C strikes.
template <class Work>
auto run_released(Interrupt& interrupt, std::optional<double> time_limit, const Work& work) {
  if (time_limit && !(*time_limit >= 0)) throw UsageError{"the time limit must be at least 0"};
  std::optional<decltype(work())> result;
  try {
    const CtrlC listener{interrupt};
    const nb::gil_scoped_release released;
    std::optional<TimeLimit> limit;
    if (time_limit) limit.emplace(interrupt, *time_limit);
    result.emplace(work());
  } catch (const Interrupted&) {
    if (PyErr_CheckSignals() != 0) throw nb::python_error{};
    throw;
  }
  if (PyErr_CheckSignals() != 0) throw nb::python_error{};
  return std::move(*result);
}

void bind_problem(nb::module_& module);
void bind_commands(nb::module_& module);
void bind_policies(nb::module_& module);
void bind_maxsat(nb::module_& module);
void bind_boltzmann(nb::module_& module);
void bind_satnet(nb::module_& module);

}  // namespace tiltsat::python
