#pragma once

#include <QGroupBox>

#include "launch/launch_settings.h"

class QComboBox;
class QLineEdit;

namespace yeescope::gui {

/// Chooses up to two of a scene's parameters to sweep, and their values.
class SweepForm : public QGroupBox {
  Q_OBJECT

 public:
  /// `chosen` is as `sweep()` gave it. Without parameters in the scene, the form is hidden.
  SweepForm(const SceneSource& scene, const QStringList& chosen);

  /// Each is NAME=VALUES.
  [[nodiscard]] QStringList sweep() const;

 signals:
  void edited();

 private:
  struct Row {
    QComboBox* parameter;
    QLineEdit* values;
  };

  std::vector<Row> rows_;
};

}  // namespace yeescope::gui
