#include "launch/run_monitor.h"

#include <QBoxLayout>
#include <QFontDatabase>
#include <QLabel>
#include <QPlainTextEdit>
#include <QProgressBar>
#include <QSplitter>
#include <QToolButton>
#include <utility>

#include "forms/colours.h"
#include "forms/labels.h"
#include "launch/launch_settings.h"
#include "plot/curve_chart.h"
#include "plot/engineering.h"
#include "results/complex_part.h"
#include "results/summary_page.h"

namespace yeescope::gui {

RunMonitor::RunMonitor(const RunProcess& process)
    : status_(message_label("run_status")),
      bar_(new QProgressBar),
      buttons_(new QHBoxLayout),
      log_(new QPlainTextEdit),
      chart_(new CurveChart) {
  log_->setObjectName("run_log");
  log_->setReadOnly(true);
  log_->setMaximumBlockCount(5000);
  log_->setPlaceholderText("The solver's log");
  log_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  log_->setMinimumHeight(2 * fontMetrics().height());
  QFont fixed = QFontDatabase::systemFont(QFontDatabase::FixedFont);
  fixed.setPointSizeF(font().pointSizeF() - 1);
  log_->setFont(fixed);
  chart_->setObjectName("decay_chart");
  chart_->setMinimumHeight(8 * fontMetrics().height());
  chart_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  bar_->setValue(0);
  buttons_->addWidget(bar_, 1);

  auto* left = new QWidget;
  auto* column = new QVBoxLayout(left);
  column->setContentsMargins(0, 0, 0, 0);
  column->setSpacing(3);
  column->addLayout(buttons_);
  column->addWidget(status_);
  column->addWidget(log_, 1);
  auto* splitter = new QSplitter;
  splitter->addWidget(left);
  splitter->addWidget(chart_);
  splitter->setSizes({6000, 4000});
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(4, 2, 4, 2);
  layout->addWidget(splitter);

  drawing_.setSingleShot(true);
  drawing_.setInterval(200);
  connect(&drawing_, &QTimer::timeout, this, &RunMonitor::draw_decay);
  connect(&process, &RunProcess::logged, log_, &QPlainTextEdit::appendPlainText);
  connect(&process, &RunProcess::progressed, this, &RunMonitor::show_progress);
  connect(&process, &RunProcess::started, this, [this](const StartEvent& start) {
    iterates_ = start.time_step == 0;
    time_step_ = iterates_ ? 1 : start.time_step;
    draw_decay();
    show_status("Meshing " + name_ + "…");
  });
  show_status("Nothing has been run yet.");
  draw_decay();
}

void RunMonitor::add_button(QAction* action) {
  auto* button = new QToolButton;
  button->setDefaultAction(action);
  button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  buttons_->addWidget(button);
  const auto follow = [=] { button->setVisible(action->isEnabled()); };
  connect(action, &QAction::changed, button, follow);
  follow();
}

void RunMonitor::begin(const QString& name, const QStringList& command) {
  name_ = name;
  stopping_ = false;
  decay_ = {};
  draw_decay();
  chart_->zoom_out();
  log_->setPlainText(quote_command(command));
  bar_->setRange(0, 0);
  show_status("Starting " + name + "…");
}

void RunMonitor::show_stopping() {
  stopping_ = true;
  bar_->setRange(0, 0);
  show_status("Stopping " + name_ + ", and writing its results so far…");
}

void RunMonitor::show_progress(const Progress& progress) {
  decay_.x.push_back(static_cast<double>(progress.steps) * time_step_);
  decay_.y.push_back(decibels(progress.energy_ratio, !iterates_));
  if (!drawing_.isActive()) drawing_.start();
  if (stopping_) return;
  const double done = progress.seconds / (progress.seconds + progress.seconds_left);
  bar_->setRange(0, 100);
  percent_ = done > 0 ? std::min(99, static_cast<int>(100 * std::min(done, 1.0))) : 0;
  bar_->setValue(percent_);
  const QString reached = iterates_ ? "Iteration " + format_count(progress.steps)
                                    : "Step " + format_count(progress.steps) + " at " +
                                          engineering(progress.cells_per_second, "cell/s", 3);
  show_status(reached + ", about " + format_duration(progress.seconds_left) + " left");
}

void RunMonitor::show_outcome(const RunOutcome& outcome) {
  const int reached = std::exchange(percent_, 0);
  bar_->setRange(0, 100);
  if (!outcome.result) {
    bar_->setValue(0);
    if (outcome.cancelled) {
      show_status(name_ + " was cancelled, and left no result.");
    } else {
      // The log has all of a long message.
      show_status("The run failed. " + outcome.error.left(240), true);
    }
    return;
  }
  const ResultEvent& result = *outcome.result;
  bar_->setValue(result.ended_by < Ending::signal ? 100 : reached);
  if (const double end = static_cast<double>(result.steps) * time_step_;
      decay_.x.empty() || end > decay_.x.back()) {
    decay_.x.push_back(end);
    decay_.y.push_back(decibels(result.energy_ratio, !iterates_));
  }
  draw_decay();
  show_status(QString("%1: %2 after %3 %4.")
                  .arg(name_, describe_ending(result.ended_by, iterates_).toLower(),
                       format_count(result.steps), iterates_ ? "iterations" : "steps"),
              result.ended_by == Ending::divergence);
}

void RunMonitor::show_status(const QString& text, bool bad) {
  status_->setText(text);
  QPalette colours = palette();
  if (bad) colours.setColor(QPalette::WindowText, kErrorInk);
  status_->setPalette(colours);
}

void RunMonitor::draw_decay() {
  const AxisLabel along = iterates_ ? AxisLabel{"Iteration", ""} : AxisLabel{"Time", "s"};
  chart_->set_plot(
      {{}, along, {iterates_ ? "Residual" : "Energy", "dB"}, {decay_}, {0, 0}, {-20, 0}});
}

}  // namespace yeescope::gui
