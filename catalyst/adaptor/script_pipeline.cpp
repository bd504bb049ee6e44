#include "adaptor/script_pipeline.h"

#include <vtkObjectFactory.h>
#include <vtkPython.h>
#include <vtkSmartPyObject.h>

#include <utility>

namespace yeescope::catalyst {
namespace {

// ParaView has printed the traceback, which leaves the exception in sys.last_value.
std::string take_last_exception() {
  const vtkPythonScopeGilEnsurer lock;
  PyObject* exception = PySys_GetObject("last_value");
  if (exception == nullptr) return "ParaView could not run it";
  std::string text = Py_TYPE(exception)->tp_name;
  const vtkSmartPyObject message(PyObject_Str(exception));
  const char* utf8 = message ? PyUnicode_AsUTF8(message) : nullptr;
  if (utf8 != nullptr && *utf8 != '\0') text += std::string(": ") + utf8;
  PyErr_Clear();
  PySys_SetObject("last_value", nullptr);
  return text;
}

}  // namespace

vtkStandardNewMacro(ScriptPipeline);

void ScriptPipeline::load(const CatalystScript& script) {
  label_ = script.label;
  SetFileName(script.path.c_str());
  SetArguments(script.arguments);
}

template <class Stage>
bool ScriptPipeline::attempt(const std::string& when, Stage stage) {
  const LogVerbosity audible(verbosity_);
  if (stage()) return true;
  const std::string cause = take_last_exception();
  if (failure_.empty()) failure_ = "the Catalyst script failed " + when + ": " + cause;
  return false;
}

bool ScriptPipeline::Initialize() {
  return attempt("to load", [this] { return Superclass::Initialize(); });
}

bool ScriptPipeline::Execute(int step, double time) {
  if (!expecting_frames_) return true;
  return attempt("at step " + std::to_string(step),
                 [&] { return Superclass::Execute(step, time); });
}

bool ScriptPipeline::Finalize() {
  if (!std::exchange(expecting_frames_, false)) return true;
  return attempt("at the end", [this] { return Superclass::Finalize(); });
}

}  // namespace yeescope::catalyst
