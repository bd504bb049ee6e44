#include "results/result_page.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLabel>

#include "forms/labels.h"
#include "plot/curve_chart.h"
#include "plot/engineering.h"
#include "plot/map_chart.h"
#include "results/array_slice.h"

namespace yeescope::gui {

ResultPage::ResultPage()
    : message_(message_label()), controls_(new QWidget), form_(new QFormLayout(controls_)) {
  message_->setAlignment(Qt::AlignCenter);
  message_->setMargin(24);
  message_->setBackgroundRole(QPalette::Base);
  message_->setAutoFillBackground(true);
  addWidget(message_);
  form_->setContentsMargins(0, 0, 0, 0);
  form_->setVerticalSpacing(4);
}

Figure* ResultPage::figure() const { return dynamic_cast<Figure*>(currentWidget()); }

QString ResultPage::message() const { return currentWidget() == message_ ? message_->text() : ""; }

void ResultPage::show_message(const QString& text) {
  message_->setText(text);
  setCurrentWidget(message_);
}

QComboBox* ResultPage::add_choice(const QString& label, const QString& name,
                                  std::function<void()> changed) {
  auto* box = new QComboBox;
  box->setObjectName(name);
  box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  form_->addRow(label, box);
  connect(box, &QComboBox::currentIndexChanged, this,
          [this, action = std::move(changed)] { guarded(action); });
  return box;
}

void ResultPage::guarded(const std::function<void()>& work) {
  try {
    work();
  } catch (const std::exception& error) {
    show_message(QString("This cannot be shown.\n\n") + error.what());
  }
}

void ResultPage::show_map(FieldMap map, MapChart& plane, CurveChart& line) {
  if (map.coordinates[0].size() > 1 && map.coordinates[1].size() > 1) {
    plane.set_map(std::move(map));
    setCurrentWidget(&plane);
  } else {
    line.set_plot(line_plot(map));
    setCurrentWidget(&line);
  }
}

void offer(QComboBox& box, const QList<std::pair<QString, QVariant>>& items, int usual) {
  const QSignalBlocker quiet(box);
  const QString current = box.currentText();
  box.clear();
  for (const auto& [text, data] : items) box.addItem(text, data);
  const int kept = box.findText(current);
  box.setCurrentIndex(kept < 0 ? usual : kept);
}

void offer_frequencies(QComboBox& box, const std::vector<double>& frequencies) {
  QList<std::pair<QString, QVariant>> items;
  for (const double value : frequencies) items.emplaceBack(engineering(value, "Hz", 6), value);
  offer(box, items, int(items.size() / 2));
}

}  // namespace yeescope::gui
