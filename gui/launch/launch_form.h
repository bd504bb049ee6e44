#pragma once

#include <QWidget>

#include "launch/launch_settings.h"

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLineEdit;
class QSpinBox;

namespace yeescope::gui {

/// The settings of a launch, besides its devices.
class LaunchForm : public QWidget {
  Q_OBJECT

 public:
  LaunchForm(const LaunchSettings& settings, const std::filesystem::path& usual_results);

  /// Offers the transports that suit these GPUs, and takes `wanted` if it is one, or else the best.
  void set_gpus(const std::vector<int>& gpus, const Machine& machine, TransportKind wanted = {});
  void allow_frames(bool allowed);
  [[nodiscard]] LaunchSettings settings() const;

 signals:
  void edited();

 private:
  QSpinBox* add_count(const QString& label, const QString& name, int value, const QString& at_zero);
  QCheckBox* add_switch(const QString& text, const QString& name, bool on);
  QLineEdit* add_text(const QString& label, const QString& name, const QString& text);
  void show_rows();

  std::vector<int> gpus_;
  QFormLayout* form_;
  QComboBox* transport_;
  QComboBox* schedule_;
  QSpinBox* processes_;
  QSpinBox* threads_;
  QSpinBox* shards_;
  QSpinBox* checkpoint_;
  QCheckBox* live_;
  QCheckBox* render_;
  QLineEdit* results_;
  QLineEdit* prefix_;
};

}  // namespace yeescope::gui
