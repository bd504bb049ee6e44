#pragma once

#include <QDockWidget>

#include "launch/device_finder.h"
#include "launch/launch_settings.h"
#include "launch/run_process.h"

namespace yeescope::gui {

class RunMonitor;

/// Launches the scene, saved or not, and follows the run. One run goes at a time.
class RunPanel : public QDockWidget {
  Q_OBJECT

 public:
  RunPanel();

  void set_scene(SceneSource scene) { scene_ = std::move(scene); }
  /// For when another scene is opened, which the last sweep, shards and folder would not suit.
  void forget_choices();
  [[nodiscard]] DeviceFinder& devices() { return finder_; }
  [[nodiscard]] bool running() const { return process_.running(); }
  [[nodiscard]] bool stopping() const { return process_.stopping(); }
  /// Goes on with a result that holds a checkpoint, on the devices that were last chosen.
  void resume(const std::filesystem::path& folder);

  [[nodiscard]] QAction* run_action() const { return run_; }
  [[nodiscard]] QAction* rerun_action() const { return rerun_; }
  [[nodiscard]] QAction* stop_action() const { return stop_; }
  [[nodiscard]] QAction* resume_action() const { return resume_; }

 signals:
  void target_chosen(const yeescope::PlanOptions& options, const yeescope::Machine& machine);
  void launched();
  void frame_arrived(const yeescope::Frame& frame);
  /// The process is gone, with or without a result.
  void ended();
  void result_ready(const std::filesystem::path& folder);

 private:
  QAction* make_action(const QString& name, const QString& text, const QKeySequence& keys,
                       void (RunPanel::*slot)());
  [[nodiscard]] LaunchSettings settings() const;
  void announce_target();
  void ask();
  void run();
  void resume_last() { resume(folder_); }
  void launch(const std::filesystem::path& folder, const QStringList& task);
  void stop();
  void conclude(const RunOutcome& outcome);
  void update_actions();

  SceneSource scene_;
  DeviceFinder finder_;
  RunProcess process_;
  std::optional<LaunchSettings> chosen_;
  std::filesystem::path folder_;  ///< Of the latest run.
  bool resumable_ = false;
  RunMonitor* monitor_;
  QAction* run_;
  QAction* rerun_;
  QAction* stop_;
  QAction* resume_;
};

}  // namespace yeescope::gui
