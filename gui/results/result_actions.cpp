#include "results/result_actions.h"

#include <QBuffer>
#include <QCoreApplication>
#include <QFileDialog>
#include <QMessageBox>
#include <QProcess>
#include <QTemporaryFile>

#include "document/scene_text.h"
#include "yeescope/error.h"

namespace yeescope::gui {

void show_warning(QWidget* parent, const QString& title, const QString& text) {
  auto* box = new QMessageBox(QMessageBox::Warning, title, text, QMessageBox::Ok, parent);
  box->setTextFormat(Qt::PlainText);
  box->setAttribute(Qt::WA_DeleteOnClose);
  box->open();
}

void export_file(QWidget* parent, const QString& suggestion, const QByteArray& contents) {
  const QString suffix = QFileInfo(suggestion).suffix();
  auto* dialog =
      new QFileDialog(parent, "Export", suggestion, suffix.toUpper() + " (*." + suffix + ")");
  dialog->setAcceptMode(QFileDialog::AcceptSave);
  dialog->setDefaultSuffix(suffix);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  QObject::connect(dialog, &QFileDialog::fileSelected, parent,
                   [parent, contents](const QString& name) {
                     try {
                       write_atomically(name.toStdString(), contents.toStdString());
                     } catch (const InputError& error) {
                       show_warning(parent, "Export", error.what());
                     }
                   });
  dialog->open();
}

QByteArray png_bytes(const QImage& image) {
  QBuffer buffer;
  image.save(&buffer, "PNG");
  return buffer.data();
}

void open_in_paraview(QWidget* parent, const std::filesystem::path& result) {
  // It has no parent, whose end would kill it, and no pipe, whose closing would.
  auto* viewer = new QProcess;
  auto* log = new QTemporaryFile(parent);
  log->open();
  viewer->setStandardInputFile(QProcess::nullDevice());
  viewer->setStandardOutputFile(QProcess::nullDevice());
  viewer->setStandardErrorFile(log->fileName());
  QObject::connect(viewer, &QProcess::finished, parent, [=](int status) {
    if (status != 0) show_warning(parent, "Open in ParaView", log->readAll().right(1000).trimmed());
    log->deleteLater();
    viewer->deleteLater();
  });
  viewer->start(solver_program(), {"view", QString::fromStdString(result)});
  if (!viewer->waitForStarted()) {
    show_warning(parent, "Open in ParaView", viewer->program() + ": " + viewer->errorString());
    viewer->deleteLater();
  }
}

bool is_unfinished_sweep(const Result& result) {
  return !result.swept().empty() && result.summary().ended_by == Ending::signal;
}

QString solver_program() { return QCoreApplication::applicationDirPath() + "/yeescope"; }

}  // namespace yeescope::gui
