#pragma once

#include <QPlainTextEdit>
#include <QTimer>

#include "document/document.h"

namespace yeescope::gui {

/// The scene's own text. What is typed reaches the document when the typing pauses.
class TextPage : public QPlainTextEdit {
  Q_OBJECT

 public:
  explicit TextPage(Document& document);

  void commit();
  void go_to_line(int line);

 protected:
  bool event(QEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  void show_text();
  void show_selection();

  Document* document_;
  QTimer pause_;
  bool is_updating_ = false;
};

}  // namespace yeescope::gui
