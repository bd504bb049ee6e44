#pragma once

#include <QTimer>
#include <QWidget>

#include "launch/run_process.h"
#include "plot/plot.h"

class QHBoxLayout;
class QLabel;
class QPlainTextEdit;
class QProgressBar;

namespace yeescope::gui {

class CurveChart;

/// Shows how a process is getting on: its state, its progress, its log and the energy's decay.
class RunMonitor : public QWidget {
 public:
  explicit RunMonitor(const RunProcess& process);

  void add_button(QAction* action);
  /// Clears all for a new run.
  void begin(const QString& name, const QStringList& command);
  void show_stopping();
  void show_outcome(const RunOutcome& outcome);

 private:
  void show_progress(const Progress& progress);
  void show_status(const QString& text, bool bad = false);
  void draw_decay();

  QLabel* status_;
  QProgressBar* bar_;
  QHBoxLayout* buttons_;
  QPlainTextEdit* log_;
  CurveChart* chart_;
  QTimer drawing_;
  QString name_;
  Curve decay_;
  double time_step_ = 0;
  bool iterates_ = false;  // a room has no time step
  bool stopping_ = false;
  int percent_ = 0;  // the bar forgets it while the run is stopping
};

}  // namespace yeescope::gui
