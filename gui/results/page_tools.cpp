#include "results/page_tools.h"

#include <QBoxLayout>
#include <QFile>
#include <QMenu>

#include "forms/icons.h"
#include "plot/figure.h"
#include "results/result_actions.h"
#include "results/result_page.h"
#include "yeescope/result.h"

namespace yeescope::gui {
namespace {

QToolButton* export_button(const std::function<ResultPage&()>& page,
                           const std::function<QString()>& stem) {
  QToolButton* button = flat_button("export", "Export", "Save what is shown");
  auto* menu = new QMenu(button);
  QAction* picture = menu->addAction("Picture as PNG…", button, [=] {
    if (Figure* figure = page().figure()) {
      export_file(button, stem() + ".png", png_bytes(figure->picture()));
    }
  });
  QAction* values = menu->addAction("Plotted values as CSV…", button,
                                    [=] { export_file(button, stem() + ".csv", page().csv()); });
  QAction* whole = menu->addAction("Whole table as CSV…", button, [=] {
    if (const Table* table = page().table()) {
      export_file(button, stem() + ".csv", QByteArray::fromStdString(table->csv()));
    }
  });
  QAction* touchstone = menu->addAction("S-parameters as Touchstone…", button, [=] {
    const std::filesystem::path stored = page().touchstone_file();
    QFile file(stored);
    if (file.open(QIODevice::ReadOnly)) {
      export_file(button, stem() + stored.extension().c_str(), file.readAll());
    } else {
      show_warning(button, "Export", file.fileName() + ": " + file.errorString());
    }
  });
  touchstone->setObjectName("export_touchstone");
  picture->setObjectName("export_picture");
  values->setObjectName("export_values");
  whole->setObjectName("export_table");
  QObject::connect(menu, &QMenu::aboutToShow, button, [=] {
    picture->setEnabled(page().figure() != nullptr);
    values->setEnabled(page().figure() != nullptr);
    whole->setEnabled(page().table() != nullptr);
    touchstone->setVisible(!page().touchstone_file().empty());
  });
  button->setMenu(menu);
  button->setPopupMode(QToolButton::InstantPopup);
  return button;
}

}  // namespace

QToolButton* flat_button(const QString& icon_name, const QString& text, const QString& tip) {
  auto* button = new QToolButton;
  button->setObjectName(icon_name + "_button");
  button->setIcon(icon(icon_name));
  button->setText(text);
  button->setToolTip(tip);
  button->setAutoRaise(true);
  if (!text.isEmpty()) button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  return button;
}

QWidget* page_tools(const std::function<ResultPage&()>& page,
                    const std::function<QString()>& stem) {
  QToolButton* fit = flat_button(
      "fit", {},
      "Show all (or double-click).\nThe wheel or a dragged box zooms, and a right drag pans.");
  QObject::connect(fit, &QToolButton::clicked, fit, [page] {
    if (Figure* figure = page().figure()) figure->zoom_out();
  });
  auto* tools = new QWidget;
  auto* row = new QHBoxLayout(tools);
  row->setContentsMargins({});
  row->setSpacing(4);
  row->addWidget(fit);
  row->addWidget(export_button(page, stem));
  return tools;
}

}  // namespace yeescope::gui
