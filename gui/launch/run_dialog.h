#pragma once

#include <QDialog>

#include "launch/device_finder.h"
#include "launch/estimate.h"

class QFormLayout;
class QLabel;
class QPlainTextEdit;

namespace yeescope::gui {

class DevicePicker;
class LaunchForm;
class SweepForm;

/// Chooses where and how a scene runs, and shows the plan's estimates and the exact command.
class RunDialog : public QDialog {
  Q_OBJECT

 public:
  /// What `done` gives besides `Accepted`, which is to run: keep the choice, and run nothing.
  static constexpr int kApplied = 2;

  RunDialog(SceneSource scene, const LaunchSettings& settings, DeviceFinder& finder,
            QWidget* parent);

  [[nodiscard]] LaunchSettings settings() const;
  [[nodiscard]] QStringList command() const;

 private:
  QWidget* make_estimate_box();
  QLayout* make_buttons();
  void show_devices(const LaunchSettings& chosen);
  void show_search();
  void replan();
  void show_estimate(const Estimate& estimate);

  SceneSource scene_;
  DeviceFinder& finder_;
  DevicePicker* picker_;
  LaunchForm* form_;
  SweepForm* sweep_;
  QLabel* search_note_;
  QFormLayout* figures_;
  QPlainTextEdit* notes_;
  QPlainTextEdit* command_;
  QPushButton* run_;
  bool planning_ = false;
  bool outdated_ = false;  ///< Whether the settings have changed since that plan was begun.
};

}  // namespace yeescope::gui
