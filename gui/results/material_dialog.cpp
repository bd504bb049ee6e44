#include "results/material_dialog.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QLabel>
#include <QPushButton>
#include <set>

#include "forms/labels.h"
#include "plot/background.h"
#include "plot/curve_chart.h"
#include "results/material_plot.h"
#include "results/result_actions.h"
#include "results/result_page.h"

namespace yeescope::gui {

MaterialDialog::MaterialDialog(const std::string& scene, const std::filesystem::path& folder,
                               QWidget* parent)
    : QDialog(parent),
      material_(new QComboBox),
      form_(new QComboBox),
      abscissa_(new QComboBox),
      note_(message_label("fit_note")),
      sheet_(new QWidget) {
  setWindowTitle("Material data and fits");
  setAttribute(Qt::WA_DeleteOnClose);
  resize(920, 620);
  auto* grid = new QGridLayout(sheet_);
  grid->setContentsMargins(0, 0, 0, 0);
  grid->setSpacing(0);
  for (CurveChart*& chart : charts_) {
    chart = new CurveChart;
    chart->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  }
  grid->addWidget(charts_[0], 0, 0);
  grid->addWidget(charts_[1], 0, 1);
  grid->addWidget(charts_[2], 1, 0, 1, 2);
  grid->setRowStretch(0, 2);
  grid->setRowStretch(1, 1);
  auto* column = new QVBoxLayout(this);
  column->addLayout(make_choices());
  column->addWidget(note_);
  column->addWidget(sheet_, 1000);
  column->addStretch(1);
  column->addLayout(make_buttons());
  draw();
  try {
    scene_ = Scene::parse(scene, {}, folder);
  } catch (const std::exception& error) {
    note_->setText(QString("Mend the scene first, since its band is needed. ") + error.what());
    return;
  }
  offer_materials();
  fit();
  connect(material_, &QComboBox::currentIndexChanged, this, &MaterialDialog::fit);
}

void MaterialDialog::choose(const QString& name) { material_->setCurrentText(name); }

QLayout* MaterialDialog::make_choices() {
  offer(*form_, {{"Permittivity", false}, {"n and k", true}});
  offer(*abscissa_, {{"Frequency", false}, {"Wavelength", true}});
  material_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
  auto* row = new QHBoxLayout;
  for (const auto& [label, box] :
       {std::pair{"Material", material_}, {"As", form_}, {"Against", abscissa_}}) {
    box->setObjectName(label);
    row->addWidget(new QLabel(label));
    row->addWidget(box);
    row->addSpacing(12);
    if (box != material_) {
      connect(box, &QComboBox::currentIndexChanged, this, &MaterialDialog::draw);
    }
  }
  row->addStretch();
  return row;
}

QLayout* MaterialDialog::make_buttons() {
  auto* picture = new QPushButton("Export PNG…");
  auto* values = new QPushButton("Export CSV…");
  connect(picture, &QPushButton::clicked, this,
          [this] { export_file(this, "fit.png", png_bytes(sheet_->grab().toImage())); });
  connect(values, &QPushButton::clicked, this, [this] {
    if (fit_) export_file(this, "fit.csv", QByteArray::fromStdString(fit_->csv()));
  });
  need_a_fit_ << picture << values;
  auto* close = new QDialogButtonBox(QDialogButtonBox::Close);
  picture->setAutoDefault(false);
  values->setAutoDefault(false);
  connect(close, &QDialogButtonBox::rejected, this, &QDialog::reject);
  auto* row = new QHBoxLayout;
  for (QWidget* button : std::array<QWidget*, 3>{picture, values, close}) row->addWidget(button);
  return row;
}

// Those that the scene defines or uses come first.
void MaterialDialog::offer_materials() {
  if (!scene_) return;
  const SceneSpec& spec = scene_->spec();
  std::set<std::string> offered;
  const auto add = [&](const std::string& name) {
    if (offered.insert(name).second) material_->addItem(name.c_str());
  };
  for (const auto& [name, material] : spec.materials) add(name);
  for (const std::string& name : library_material_names()) {
    if (name == spec.background || std::ranges::count(spec.objects, name, &Object::material) > 0) {
      add(name);
    }
  }
  if (material_->count() > 0) material_->insertSeparator(material_->count());
  std::ranges::for_each(library_material_names(), add);
  // Optics is done in n, k and wavelength.
  const bool optical = !spec.frequencies.empty() && spec.frequencies.back() > 1e13;
  form_->setCurrentIndex(optical ? 1 : 0);
  abscissa_->setCurrentIndex(optical ? 1 : 0);
}

void MaterialDialog::fit() {
  using Answer = std::pair<std::optional<MaterialFit>, std::string>;
  if (!scene_) return;
  const QString name = material_->currentText();
  note_->setText("Fitting " + name + "…");
  const auto work = [scene = *scene_, name]() -> Answer {
    try {
      const MaterialFit made = fit_material(scene, name.toStdString());
      std::string words = made.summary();
      for (const std::string& warning : made.warnings) words += "\nWarning: " + warning;
      return {made, words};
    } catch (const std::exception& error) {
      return {std::nullopt, error.what()};
    }
  };
  in_background(this, work, [this, name](const Answer& answer) {
    if (name != material_->currentText()) return;
    fit_ = answer.first;
    note_->setText(answer.second.c_str());
    draw();
  });
}

void MaterialDialog::draw() {
  sheet_->setVisible(fit_.has_value());
  for (QWidget* widget : need_a_fit_) widget->setEnabled(fit_.has_value());
  if (!fit_) return;
  form_->setEnabled(!fit_->surface);
  const auto [real, imaginary, error] =
      plot_material(*fit_, form_->currentData().toBool(), abscissa_->currentData().toBool());
  charts_[0]->set_plot(real);
  charts_[1]->set_plot(imaginary);
  charts_[2]->set_plot(error);
  for (CurveChart* chart : charts_) chart->zoom_out();
}

}  // namespace yeescope::gui
