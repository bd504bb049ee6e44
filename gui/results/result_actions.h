// What leaves the application: exported files, and ParaView.
#pragma once

#include <QImage>
#include <filesystem>

#include "yeescope/result.h"

class QWidget;

namespace yeescope::gui {

/// A message box that does not block, and never takes its text for HTML.
void show_warning(QWidget* parent, const QString& title, const QString& text);

/// Asks for a file, starting from `suggestion`, whose suffix is its type, and writes it whole or
/// not at all.
void export_file(QWidget* parent, const QString& suggestion, const QByteArray& contents);
QByteArray png_bytes(const QImage& image);

/// Runs `yeescope view`, and shows its message if it fails. ParaView outlives the application.
void open_in_paraview(QWidget* parent, const std::filesystem::path& result);

/// The `yeescope` command of this installation.
QString solver_program();

bool is_unfinished_sweep(const Result& result);

}  // namespace yeescope::gui
