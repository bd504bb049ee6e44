#include "launch/run_panel.h"

#include <QAction>

#include "forms/icons.h"
#include "launch/run_dialog.h"
#include "launch/run_folders.h"
#include "launch/run_monitor.h"
#include "results/result_actions.h"
#include "yeescope/error.h"

namespace yeescope::gui {

RunPanel::RunPanel()
    : QDockWidget("Run"),
      monitor_(new RunMonitor(process_)),
      run_(make_action("play", "&Run…", Qt::Key_F5, &RunPanel::ask)),
      rerun_(make_action("rerun", "Run &again", Qt::CTRL | Qt::Key_R, &RunPanel::run)),
      stop_(make_action("stop", "&Stop", Qt::SHIFT | Qt::Key_F5, &RunPanel::stop)),
      resume_(make_action("resume", "Res&ume", {}, &RunPanel::resume_last)) {
  setObjectName("run_panel");
  setWidget(monitor_);
  run_->setToolTip("Choose devices, and run the scene (F5)");
  run_->setIconText("Run…");
  rerun_->setToolTip("Run the scene as it is now, with the last choices (Ctrl+R)");
  resume_->setToolTip("Go on from where the run was stopped");
  for (QAction* action : {resume_, run_, stop_}) monitor_->add_button(action);
  connect(&finder_, &DeviceFinder::search_ended, this, &RunPanel::announce_target);
  connect(&process_, &RunProcess::frame_arrived, this, &RunPanel::frame_arrived);
  connect(&process_, &RunProcess::finished, this, &RunPanel::conclude);
  finder_.search();
  update_actions();
}

QAction* RunPanel::make_action(const QString& name, const QString& text, const QKeySequence& keys,
                               void (RunPanel::*slot)()) {
  auto* action = new QAction(icon(name), text, this);
  action->setObjectName(name);
  action->setShortcut(keys);
  connect(action, &QAction::triggered, this, slot);
  return action;
}

LaunchSettings RunPanel::settings() const {
  return chosen_ ? *chosen_ : LaunchSettings::recall(finder_.machine());
}

void RunPanel::forget_choices() {
  if (!chosen_) return;
  chosen_.reset();
  announce_target();
  update_actions();
}

void RunPanel::announce_target() {
  const LaunchSettings one = settings().of_one_run();
  emit target_chosen(plan_options(one, finder_.machine()), job_machine(one, finder_.machine()));
}

void RunPanel::ask() {
  auto* dialog = new RunDialog(scene_, settings(), finder_, window());
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  connect(dialog, &QDialog::finished, this, [this, dialog](int answer) {
    if (answer == QDialog::Rejected) return;
    chosen_ = dialog->settings();
    chosen_->store();
    announce_target();
    update_actions();
    if (answer == QDialog::Accepted) run();
  });
  dialog->open();
}

void RunPanel::run() {
  if (running()) return;
  try {
    const std::filesystem::path folder = prepare_run(scene_, settings());
    launch(folder, run_task(scene_, folder, settings().sweep));
  } catch (const InputError& error) {
    show_warning(window(), "Run",
                 QString(error.what()) + "\n\nChoose another folder for the results.");
  }
}

void RunPanel::resume(const std::filesystem::path& folder) {
  if (running()) {
    show_warning(window(), "Resume", "Another run is going. Stop it, or wait for it.");
  } else if (const QStringList task = resume_task(folder); task.empty()) {
    show_warning(window(), "Resume", QString(folder.c_str()) + " has nothing to go on from.");
  } else {
    launch(folder, task);
  }
}

void RunPanel::launch(const std::filesystem::path& folder, const QStringList& task) {
  const QStringList command = launch_command(settings(), finder_.machine(), task);
  folder_ = folder;
  monitor_->begin(folder_.filename().c_str(), command);
  show();
  raise();
  emit launched();
  process_.start(command);
  update_actions();
}

void RunPanel::stop() {
  process_.stopping() ? process_.abort() : process_.stop();
  monitor_->show_stopping();
  update_actions();
}

// A run that crashed may still have left a checkpoint.
void RunPanel::conclude(const RunOutcome& outcome) {
  tidy_run(folder_);
  resumable_ = !resume_task(folder_).empty();
  monitor_->show_outcome(outcome);
  update_actions();
  emit ended();
  if (outcome.result) emit result_ready(folder_);
}

void RunPanel::update_actions() {
  const bool stopping = running() && process_.stopping();
  run_->setEnabled(!running());
  rerun_->setEnabled(!running() && chosen_);
  resume_->setEnabled(!running() && resumable_);
  stop_->setEnabled(running());
  stop_->setText(stopping ? "&Abort" : "&Stop");
  stop_->setToolTip(stopping ? "End the process now, without waiting for its results"
                             : "Stop the run, and keep its results so far (Shift+F5)");
}

}  // namespace yeescope::gui
