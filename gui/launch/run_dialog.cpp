#include "launch/run_dialog.h"

#include <QDialogButtonBox>
#include <QFontDatabase>
#include <QFormLayout>
#include <QGroupBox>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>

#include "forms/icons.h"
#include "forms/labels.h"
#include "launch/device_picker.h"
#include "launch/launch_form.h"
#include "launch/run_folders.h"
#include "launch/sweep_form.h"
#include "plot/background.h"

namespace yeescope::gui {
namespace {

QGroupBox* titled(const QString& title, std::initializer_list<QWidget*> widgets) {
  auto* box = new QGroupBox(title);
  auto* column = new QVBoxLayout(box);
  for (QWidget* widget : widgets) column->addWidget(widget, 0, Qt::AlignTop);
  return box;
}

}  // namespace

RunDialog::RunDialog(SceneSource scene, const LaunchSettings& settings, DeviceFinder& finder,
                     QWidget* parent)
    : QDialog(parent),
      scene_(std::move(scene)),
      finder_(finder),
      picker_(new DevicePicker),
      form_(new LaunchForm(settings, usual_results(scene_))),
      sweep_(new SweepForm(scene_, settings.sweep)),
      search_note_(message_label("search_note")),
      figures_(new QFormLayout),
      notes_(new QPlainTextEdit),
      command_(new QPlainTextEdit),
      run_(new QPushButton(icon("play"), "&Run")) {
  setWindowTitle(
      "Run " + QString::fromStdString(scene_.file.empty() ? "the scene" : scene_.file.filename()));
  command_->setObjectName("command");
  command_->setReadOnly(true);
  command_->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
  command_->setFixedHeight(4 * command_->fontMetrics().lineSpacing() + 12);
  auto* grid = new QGridLayout(this);
  grid->addWidget(titled("Devices", {picker_, search_note_}), 0, 0, 1, 2);
  grid->addWidget(titled("Options", {form_}), 1, 0);
  grid->addWidget(make_estimate_box(), 1, 1);
  grid->addWidget(sweep_, 2, 0, 1, 2);
  grid->addWidget(new QLabel("Command"), 3, 0);
  grid->addWidget(command_, 4, 0, 1, 2);
  grid->addLayout(make_buttons(), 5, 0, 1, 2);
  run_->setDefault(true);
  run_->setFocus();
  grid->setRowStretch(1, 1);
  for (const int column : {0, 1}) {
    grid->setColumnStretch(column, 1);
    grid->setColumnMinimumWidth(column, 27 * fontMetrics().height());
  }

  connect(picker_, &DevicePicker::chosen, this,
          [this] { form_->set_gpus(picker_->gpus(), finder_.machine()); });
  connect(form_, &LaunchForm::edited, this, &RunDialog::replan);
  connect(sweep_, &SweepForm::edited, this, &RunDialog::replan);
  connect(&finder_, &DeviceFinder::search_ended, this, [this] {
    const bool untried = picker_->gpus().empty();
    show_devices(untried ? LaunchSettings::recall(finder_.machine()) : this->settings());
  });
  show_devices(settings);
}

QWidget* RunDialog::make_estimate_box() {
  notes_->setObjectName("plan_notes");
  notes_->setReadOnly(true);
  notes_->setFrameShape(QFrame::NoFrame);
  notes_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  notes_->setMinimumHeight(3 * fontMetrics().height());
  auto* box = new QGroupBox("Estimate");
  box->setObjectName("estimate");
  auto* column = new QVBoxLayout(box);
  column->addLayout(figures_);
  column->addWidget(notes_, 100);
  column->addStretch(1);
  return box;
}

QLayout* RunDialog::make_buttons() {
  auto* search = new QPushButton("&Find devices");
  search->setObjectName("find_devices");
  search->setToolTip("Look again. With a launch prefix, look where that leads.");
  connect(search, &QPushButton::clicked, this, [this] {
    finder_.search(settings().prefix);
    show_search();
  });
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  QPushButton* apply = buttons->addButton("&Keep choice", QDialogButtonBox::ActionRole);
  apply->setObjectName("keep_choice");
  apply->setToolTip("Show this choice's cuts and memory in the window, and run nothing yet");
  connect(apply, &QPushButton::clicked, this, [this] { done(kApplied); });
  run_->setObjectName("launch");
  buttons->addButton(run_, QDialogButtonBox::AcceptRole);

  connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  auto* row = new QHBoxLayout;
  row->addWidget(search);
  row->addWidget(buttons);
  return row;
}

LaunchSettings RunDialog::settings() const {
  LaunchSettings chosen = form_->settings();
  chosen.sweep = sweep_->sweep();
  return chosen;
}

QStringList RunDialog::command() const {
  return launch_command(settings(), finder_.machine(),
                        run_task(scene_, next_run_folder(scene_, settings()), sweep_->sweep()));
}

void RunDialog::show_devices(const LaunchSettings& chosen) {
  picker_->set_machine(finder_.machine(), chosen.gpus);
  form_->set_gpus(picker_->gpus(), finder_.machine(), chosen.transport);
  show_search();
}

void RunDialog::show_search() {
  const Machine& machine = finder_.machine();
  QString note = finder_.error();
  if (finder_.searching()) {
    note = "Looking for devices…";
  } else if (note.isEmpty() && !machine.why_no_gpus.empty()) {
    note = (machine.gpus.empty() ? "No GPU was found: " : "") +
           QString::fromStdString(machine.why_no_gpus) + ".";
  }
  search_note_->setText(note);
  search_note_->setVisible(!note.isEmpty());
}

// One plan is made at a time, so a burst of edits costs two.
void RunDialog::replan() {
  command_->setPlainText(quote_command(command()));
  form_->allow_frames(sweep_->sweep().empty());
  outdated_ = planning_;
  if (std::exchange(planning_, true)) return;
  const auto work = [scene = scene_, chosen = settings(), machine = finder_.machine()] {
    return estimate_run(scene, chosen, machine);
  };
  in_background(this, work, [this](const Estimate& estimate) {
    planning_ = false;
    outdated_ ? replan() : show_estimate(estimate);
  });
}

void RunDialog::show_estimate(const Estimate& estimate) {
  picker_->show_needs(estimate);
  while (figures_->rowCount() > 0) figures_->removeRow(0);
  for (const auto& [name, text] : estimate.lines()) {
    QLabel* label = message_label(name);
    label->setText(text);
    figures_->addRow(name, label);
  }
  QStringList notes;
  if (estimate.config) {
    for (const std::string& warning : estimate.config->warnings) {
      notes << QString("Warning: ") + warning.c_str();
    }
  } else {
    notes << "This cannot run." << estimate.refusal;
  }
  notes_->setPlainText(notes.join('\n'));
  notes_->setStyleSheet(estimate.config ? "background: #fff3cd; color: #5c4400"
                                        : "background: #fde3e1; color: #8a1c14");
  notes_->setVisible(!notes.empty());
  // A prefix may lead to a machine with more memory than the one that was listed.
  run_->setEnabled(estimate.config || !prefix_words(settings().prefix).empty());
}

}  // namespace yeescope::gui
