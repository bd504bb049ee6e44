#include "launch/launch_form.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QSpinBox>

#include "forms/icons.h"

namespace yeescope::gui {

LaunchForm::LaunchForm(const LaunchSettings& settings, const std::filesystem::path& usual_results)
    : form_(new QFormLayout(this)), transport_(new QComboBox), schedule_(new QComboBox) {
  form_->setContentsMargins(0, 0, 0, 0);
  form_->setVerticalSpacing(5);
  transport_->setObjectName("transport");
  transport_->setToolTip("How neighbouring slabs exchange their edges");
  form_->addRow("Transport", transport_);
  processes_ = add_count("Processes", "processes", settings.processes, {});
  threads_ = add_count("Threads", "threads", settings.threads, "All cores");
  threads_->setToolTip("Of each process");
  shards_ = add_count("Shards", "shards", settings.shards, "One for each device");
  shards_->setToolTip("The slabs into which x is cut. They never change the answer.");
  schedule_->setObjectName("schedule");
  schedule_->addItems({"Automatic", "Split: least memory", "Fused: two copies of the fields"});
  schedule_->setCurrentIndex(static_cast<int>(settings.schedule));
  form_->addRow("Schedule", schedule_);
  checkpoint_ =
      add_count("Checkpoint", "checkpoint", settings.checkpoint_minutes, "Only when stopped");
  checkpoint_->setPrefix("every ");
  checkpoint_->setSuffix(" min");

  results_ = add_text("Results in", "results", QString::fromStdString(settings.results));
  results_->setPlaceholderText(QString::fromStdString(usual_results));
  connect(results_->addAction(icon("open"), QLineEdit::TrailingPosition), &QAction::triggered, this,
          [this] {
            const QString folder =
                QFileDialog::getExistingDirectory(this, "Results in", results_->text());
            if (!folder.isEmpty()) results_->setText(folder);
          });
  prefix_ = add_text("Launch prefix", "prefix", settings.prefix);
  prefix_->setPlaceholderText("None, or such as: srun --gpus=2");
  prefix_->setToolTip(
      "Words put before the command. Double quotes hold a word together.\nNo shell reads them.");
  live_ = add_switch("Show the field in the 3D view as it runs", "live", settings.live);
  render_ =
      add_switch("Render pictures and a film in situ, with ParaView", "render", settings.render);

  connect(schedule_, &QComboBox::currentIndexChanged, this, &LaunchForm::edited);
  connect(transport_, &QComboBox::currentIndexChanged, this, [this] {
    show_rows();
    emit edited();
  });
}

QSpinBox* LaunchForm::add_count(const QString& label, const QString& name, int value,
                                const QString& at_zero) {
  auto* box = new QSpinBox;
  box->setObjectName(name);
  box->setRange(at_zero.isEmpty() ? 1 : 0, 1024);
  box->setSpecialValueText(at_zero);
  box->setValue(value);
  form_->addRow(label, box);
  connect(box, &QSpinBox::valueChanged, this, &LaunchForm::edited);
  return box;
}

QCheckBox* LaunchForm::add_switch(const QString& text, const QString& name, bool on) {
  auto* box = new QCheckBox(text);
  box->setObjectName(name);
  box->setChecked(on);
  form_->addRow(box);
  connect(box, &QCheckBox::toggled, this, &LaunchForm::edited);
  return box;
}

QLineEdit* LaunchForm::add_text(const QString& label, const QString& name, const QString& text) {
  auto* line = new QLineEdit(text);
  line->setObjectName(name);
  form_->addRow(label, line);
  connect(line, &QLineEdit::textChanged, this, &LaunchForm::edited);
  return line;
}

void LaunchForm::set_gpus(const std::vector<int>& gpus, const Machine& machine,
                          TransportKind wanted) {
  static constexpr std::array kWords{"", "Peer: one process", "NCCL: a process for each GPU",
                                     "MPI: several processes"};
  const QSignalBlocker quiet(transport_);
  gpus_ = gpus;
  transport_->clear();
  for (const TransportKind kind : transports_for(gpus, machine)) {
    transport_->addItem(kWords.at(static_cast<std::size_t>(kind)), static_cast<int>(kind));
  }
  transport_->setCurrentIndex(std::max(0, transport_->findData(static_cast<int>(wanted))));
  transport_->setEnabled(transport_->count() > 1);
  show_rows();
  emit edited();
}

void LaunchForm::allow_frames(bool allowed) {
  for (QCheckBox* box : {live_, render_}) box->setEnabled(allowed);
}

void LaunchForm::show_rows() {
  form_->setRowVisible(processes_, settings().transport == TransportKind::mpi);
  form_->setRowVisible(threads_, gpus_.empty());
}

LaunchSettings LaunchForm::settings() const {
  return {.gpus = gpus_,
          .transport = static_cast<TransportKind>(transport_->currentData().toInt()),
          .processes = processes_->value(),
          .shards = shards_->value(),
          .threads = threads_->value(),
          .schedule = static_cast<Schedule>(schedule_->currentIndex()),
          .live = live_->isChecked(),
          .render = render_->isChecked(),
          .checkpoint_minutes = checkpoint_->value(),
          .prefix = prefix_->text(),
          .results = results_->text().toStdString()};
}

}  // namespace yeescope::gui
