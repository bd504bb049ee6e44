#include "panels/text_page.h"

#include <QFontDatabase>
#include <QRegularExpression>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QSyntaxHighlighter>

#include "document/json_spans.h"
#include "forms/colours.h"

namespace yeescope::gui {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

QString editable_text(std::string_view text) {
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  return QString::fromUtf8(text).replace("\r\n", "\n");
}

class JsonHighlighter : public QSyntaxHighlighter {
 public:
  using QSyntaxHighlighter::QSyntaxHighlighter;

 protected:
  void highlightBlock(const QString& text) override {
    static const QRegularExpression token(R"(("(?:[^"\\]|\\.)*+")(\s*:)?|(//.*))");
    for (const QRegularExpressionMatch& match : token.globalMatch(text)) {
      const QColor colour = match.hasCaptured(2) ? kAccent.darker(120) : QColor(0x1a7a45);
      setFormat(int(match.capturedStart()), int(match.capturedLength()),
                match.hasCaptured(3) ? QColor(Qt::gray) : colour);
    }
  }
};

}  // namespace

TextPage::TextPage(Document& document) : document_(&document) {
  QFont fixed = QFontDatabase::systemFont(QFontDatabase::FixedFont);
  fixed.setPointSizeF(font().pointSizeF());
  setFont(fixed);
  setLineWrapMode(NoWrap);
  setUndoRedoEnabled(false);
  new JsonHighlighter(this->document());
  pause_.setSingleShot(true);
  pause_.setInterval(600);
  connect(&pause_, &QTimer::timeout, this, &TextPage::commit);
  connect(this->document(), &QTextDocument::modificationChanged, this, [this](bool is_modified) {
    if (is_modified && !is_updating_) pause_.start();
  });
  connect(this, &QPlainTextEdit::textChanged, this, [this] {
    if (pause_.isActive()) pause_.start();
  });
  connect(&document, &Document::changed, this, &TextPage::show_text);
  connect(&document, &Document::selection_changed, this, &TextPage::show_selection);
}

void TextPage::commit() {
  if (!document()->isModified()) return;
  const QScopedValueRollback guard(is_updating_, true);
  pause_.stop();
  document()->setModified(false);
  const std::string& old = document_->text();
  const char* newline = old.find("\r\n") == std::string::npos ? "\n" : "\r\n";
  const QString typed = document()->toRawText().replace(QChar::ParagraphSeparator, newline);
  const std::string mark(old.starts_with(kByteOrderMark) ? kByteOrderMark : "");
  document_->replace_text("Edit the text", mark + typed.toStdString());
}

void TextPage::go_to_line(int line) {
  setTextCursor(QTextCursor(document()->findBlockByNumber(std::clamp(line, 1, blockCount()) - 1)));
  centerCursor();
  setFocus();
}

bool TextPage::event(QEvent* event) {
  if (event->type() == QEvent::Show) {
    show_text();
    show_selection();
  }
  if (event->type() == QEvent::FocusOut || event->type() == QEvent::Hide) commit();
  if (event->type() == QEvent::ShortcutOverride) {
    const auto* key = static_cast<QKeyEvent*>(event);
    if (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo)) {
      commit();
      return false;
    }
  }
  return QPlainTextEdit::event(event);
}

// For Shift+Enter, Qt would insert U+2028, which looks like a line break and is not JSON.
void TextPage::keyPressEvent(QKeyEvent* event) {
  if (event->matches(QKeySequence::InsertLineSeparator)) {
    insertPlainText("\n");
  } else {
    QPlainTextEdit::keyPressEvent(event);
  }
}

void TextPage::show_text() {
  if (is_updating_ || !isVisible()) return;
  const QScopedValueRollback guard(is_updating_, true);
  const int position = textCursor().position();
  const int scroll = verticalScrollBar()->value();
  setPlainText(editable_text(document_->text()));
  document()->setModified(false);
  QTextCursor cursor = textCursor();
  cursor.setPosition(std::min(position, document()->characterCount() - 1));
  setTextCursor(cursor);
  verticalScrollBar()->setValue(scroll);
}

void TextPage::show_selection() {
  const Document::Selection& selection = document_->selection();
  if (is_updating_ || !isVisible() || selection.empty() || selection.back().empty() ||
      value_at(document_->json(), selection.back()).is_null()) {
    return;
  }
  const std::string_view text = document_->text();
  const std::string_view span = span_at(text, selection.back());
  QTextCursor cursor = textCursor();
  cursor.setPosition(int(editable_text(text.substr(0, span.data() - text.data())).size()));
  setTextCursor(cursor);
}

}  // namespace yeescope::gui
