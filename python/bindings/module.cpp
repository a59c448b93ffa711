#include <atomic>

#include "formats/output/writer.hpp"
#include "python/bindings/support.hpp"

namespace tiltsat::python {
namespace {

unsigned long main_thread = 0;
std::atomic<Interrupt*> listening = nullptr;
struct sigaction pythons_action;

// Defines the exception type, and raises it for `Error`.
template <class Error>
void bind_error(nb::module_& module, const char* name, PyObject* base) {
  PyObject* const type =
      PyErr_NewException((std::string{"tiltsat."} + name).c_str(), base, nullptr);
  module.attr(name) = nb::handle{type};
  nb::register_exception_translator(
      [](const std::exception_ptr& thrown, void* python_type) {
        try {
          std::rethrow_exception(thrown);
        } catch (const Error& error) {
          PyErr_SetObject(static_cast<PyObject*>(python_type), to_text(error.what()).ptr());
        }
      },
      type);
}

}  // namespace

nb::str to_text(std::string_view bytes) {
  return nb::steal<nb::str>(PyUnicode_DecodeUTF8(bytes.begin(), std::ssize(bytes), "replace"));
}

nb::dict describe(const Ending& ending) {
  nb::dict fields;
  fields["status"] = to_text(status_name(ending.status));
  fields["detail"] = to_text(ending.detail);
  fields["conflict"] = to_texts(ending.conflict);
  fields["conflict_is_minimal"] = ending.conflict_is_minimal;
  fields["coins_independent"] = ending.coins_are_independent;
  fields["notes"] = to_texts(ending.notes);
  return fields;
}

CtrlC::CtrlC(Interrupt& interrupt) : outer_{listening} {
  if (PyThread_get_thread_ident() != main_thread) return;
  if (outer_ == nullptr) sigaction(SIGINT, nullptr, &pythons_action);
  const auto handler = pythons_action.sa_handler;
  is_active_ =
      handler != SIG_IGN && handler != SIG_DFL && (pythons_action.sa_flags & SA_SIGINFO) == 0;
  if (!is_active_) return;
  listening = &interrupt;
  struct sigaction action = pythons_action;
  action.sa_handler = [](int signal) {
    if (Interrupt* const current = listening) current->raise();
    pythons_action.sa_handler(signal);
  };
  sigaction(SIGINT, &action, nullptr);
}

CtrlC::~CtrlC() {
  if (!is_active_) return;
  if (outer_ == nullptr) sigaction(SIGINT, &pythons_action, nullptr);
  listening = outer_;
}

}  // namespace tiltsat::python

NB_MODULE(_core, module) {  // NOLINT
  using namespace tiltsat;
  using namespace tiltsat::python;
  main_thread = nb::cast<unsigned long>(
      nb::module_::import_("threading").attr("main_thread")().attr("ident"));
  module.attr("__version__") = TILTSAT_VERSION;
  bind_error<InputError>(module, "InputError", PyExc_ValueError);
  bind_error<UsageError>(module, "UsageError", PyExc_ValueError);
  bind_error<WriteError>(module, "WriteError", PyExc_OSError);
  nb::class_<Interrupt>(module, "Interrupt").def(nb::init<>()).def("set", &Interrupt::raise);
  bind_problem(module);
  bind_commands(module);
  bind_policies(module);
  bind_maxsat(module);
  bind_boltzmann(module);
  bind_satnet(module);
}
