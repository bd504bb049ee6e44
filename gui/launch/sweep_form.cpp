#include "launch/sweep_form.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLineEdit>

#include "yeescope/error.h"

namespace yeescope::gui {
namespace {

QStringList parameters_of(const SceneSource& scene) {
  QStringList names;
  try {
    const Scene parsed = Scene::parse(scene.text, {}, scene.folder);
    for (const auto& [name, value] : parsed.spec().parameters) names << name.c_str();
  } catch (const InputError&) {
    return {};  // the estimate says what is wrong
  }
  return names;
}

}  // namespace

SweepForm::SweepForm(const SceneSource& scene, const QStringList& chosen) : QGroupBox("Sweep") {
  const QStringList names = parameters_of(scene);
  auto* layout = new QHBoxLayout(this);
  for (int n = 0; n < std::min<qsizetype>(2, names.size()); ++n) {
    const Row row =
        rows_.emplace_back(new QComboBox, new QLineEdit(chosen.value(n).section('=', 1)));
    row.parameter->setObjectName(QString("swept_%1").arg(n));
    row.parameter->addItems(QStringList{"No parameter"} + names);
    row.parameter->setCurrentText(chosen.value(n).section('=', 0, 0));
    row.values->setObjectName(QString("swept_values_%1").arg(n));
    row.values->setPlaceholderText("Such as 1, 2, 5 or from:to:count");
    layout->addWidget(row.parameter);
    layout->addWidget(row.values, 1);
    const auto follow = [this, row] {
      row.values->setEnabled(row.parameter->currentIndex() > 0);
      emit edited();
    };
    connect(row.parameter, &QComboBox::currentIndexChanged, this, follow);
    connect(row.values, &QLineEdit::textChanged, this, follow);
    follow();
  }
  if (rows_.empty()) hide();
}

QStringList SweepForm::sweep() const {
  QStringList words;
  for (const auto& [parameter, values] : rows_) {
    if (parameter->currentIndex() > 0) words << parameter->currentText() + "=" + values->text();
  }
  return words;
}

}  // namespace yeescope::gui
