#pragma once

#include <vtkInSituPipelinePython.h>
#include <vtkLogger.h>

#include <string>

#include "yeescope/adaptor.h"

namespace yeescope::catalyst {

/// A Catalyst script that remembers how it failed, which ParaView's engine does not pass on.
class ScriptPipeline : public vtkInSituPipelinePython {
 public:
  static ScriptPipeline* New();
  vtkTypeMacro(ScriptPipeline, vtkInSituPipelinePython);

  void load(const CatalystScript& script);
  /// Until this call `Execute` does nothing: the engine loads a script only by executing it.
  void expect_frames() { expecting_frames_ = true; }
  [[nodiscard]] const std::string& label() const { return label_; }
  /// Empty until the script fails.
  [[nodiscard]] const std::string& failure() const { return failure_; }

  bool Initialize() override;
  bool Execute(int step, double time) override;
  /// Runs the script's `catalyst_finalize` once, and only in a run that began to step.
  bool Finalize() override;

 private:
  template <class Stage>
  bool attempt(const std::string& when, Stage stage);

  std::string label_;
  std::string failure_;
  bool expecting_frames_ = false;
  vtkLogger::Verbosity verbosity_ = vtkLogger::GetCurrentVerbosityCutoff();
};

/// Sets what ParaView logs to standard error, for a scope.
class LogVerbosity {
 public:
  explicit LogVerbosity(vtkLogger::Verbosity level) { vtkLogger::SetStderrVerbosity(level); }
  ~LogVerbosity() { vtkLogger::SetStderrVerbosity(before_); }
  LogVerbosity(const LogVerbosity&) = delete;
  LogVerbosity& operator=(const LogVerbosity&) = delete;

 private:
  vtkLogger::Verbosity before_ = vtkLogger::GetCurrentVerbosityCutoff();
};

}  // namespace yeescope::catalyst
