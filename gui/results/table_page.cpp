#include "results/table_page.h"

#include <QComboBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QHeaderView>
#include <QPushButton>
#include <QTableView>

#include "plot/curve_chart.h"
#include "plot/smith_chart.h"
#include "results/result_actions.h"
#include "results/table_numbers.h"
#include "yeescope/error.h"
#include "yeescope/touchstone.h"

namespace yeescope::gui {

TablePage::TablePage()
    : chart_(new CurveChart),
      smith_(new SmithChart),
      numbers_(new QTableView),
      overlay_(new QPushButton),
      view_(add_choice("View", "table_view", [this] { draw(); })),
      ordinate_(add_choice("Quantity", "quantity", [this] { draw(); })),
      part_(add_choice("Part", "part", [this] { draw(); })),
      scale_(add_choice("Scale", "scale", [this] { draw(); })),
      abscissa_(add_choice("Against", "against", [this] {
        offer_keys();
        draw();
      })) {
  chart_->setObjectName("table_chart");
  addWidget(chart_);
  addWidget(numbers_);
  smith_->setObjectName("smith_chart");
  addWidget(smith_);
  overlay_->setObjectName("overlay_touchstone");
  overlay_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  form().addRow("Measured", overlay_);
  connect(overlay_, &QPushButton::clicked, this, &TablePage::choose_touchstone);
  numbers_->setAlternatingRowColors(true);
  numbers_->horizontalHeader()->setDefaultSectionSize(120);
  numbers_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
  // In the order of `Part`.
  offer(*part_, {{"Magnitude", {}},
                 {"Phase", {}},
                 {"Phase, unwrapped", {}},
                 {"Real", {}},
                 {"Imaginary", {}}});
  offer(*scale_, {{"Linear", false}, {"dB", true}});
}

void TablePage::show_table(const std::vector<const OpenRun*>& runs, const std::string& name) {
  const QString previous = tables_.empty() ? "" : QString::fromStdString(tables_[0].table->name);
  layout_.reset();
  tables_.clear();
  scattered_.reset();
  QList<std::pair<QString, QVariant>> views{{"Plot", {}}, {"Numbers", {}}};  // as in `View`
  if (name == "s_parameters") {
    const Result& result = runs.front()->result;
    const std::vector<std::filesystem::path> swept = result.runs();
    // A measured file is converted to the ports of a sweep's first run.
    guarded([&] { scattered_ = swept.empty() ? result : Result(swept.front()); });
    if (scattered_ && scattered_->touchstone_file().empty()) scattered_.reset();
  }
  if (scattered_) {
    views.emplaceBack("Smith chart", QVariant());
  }
  offer(*view_, views);
  guarded([&] {
    for (const OpenRun* run : runs) {
      if (run != runs.front() && std::ranges::count(run->result.table_names(), name) == 0) continue;
      tables_.push_back({run->name, run->table(name)});
    }
    TableLayout layout(*tables_.front().table);
    if (layout.ordinates.empty() || layout.keys.front().values.empty()) {
      show_message(find_column(*tables_.front().table, "q") != nullptr
                       ? "No resonance was found in the band."
                       : "This table is empty.");
      return;
    }
    layout_ = std::move(layout);
    delete numbers_->model();
    numbers_->setModel(new TableNumbers(tables_.front().table, numbers_));
    if (previous.toStdString() != name) chart_->zoom_out();
    offer_ordinates();
    offer_abscissas();
    offer_keys();
    overlay_touchstone(touchstone_);
  });
}

void TablePage::choose_touchstone() {
  if (!scattered_) return;
  const QString file =
      !touchstone_.empty()
          ? ""
          : QFileDialog::getOpenFileName(this, "Overlay a Touchstone file",
                                         QString::fromStdString(scattered_->folder().parent_path()),
                                         "Touchstone (*.s*p *.S*P *.ts);;All files (*)");
  guarded([&] { overlay_touchstone(file.toStdString()); });
}

void TablePage::overlay_touchstone(const std::filesystem::path& file) {
  touchstone_ = file;
  measured_.reset();
  try {
    if (scattered_ && !file.empty()) {
      measured_ = {QString::fromStdString(file.filename()),
                   std::make_shared<Table>(touchstone_beside(*scattered_, file))};
    }
  } catch (const InputError& error) {
    touchstone_.clear();
    show_warning(this, "Overlay a Touchstone file", error.what());
  }
  overlay_->setText(measured_ ? "Remove overlay" : "Touchstone…");
  draw();
}

void TablePage::offer_ordinates() {
  if (!layout_) return;
  QList<std::pair<QString, QVariant>> items;
  for (const Ordinate& ordinate : layout_->ordinates) items.emplaceBack(ordinate.title, QVariant());
  const std::string& name = tables_.front().table->name;
  const auto [scale, title] =
      choices_.try_emplace(name, int(name == "s_parameters"), QString()).first->second;
  const QSignalBlocker quiet_ordinate(ordinate_);
  const QSignalBlocker quiet_scale(scale_);
  ordinate_->clear();
  offer(*ordinate_, items, int(layout_->usual_ordinate()));
  ordinate_->setCurrentText(title);
  scale_->setCurrentIndex(scale);
}

void TablePage::offer_abscissas() {
  if (!layout_) return;
  QList<std::pair<QString, QVariant>> items;
  const bool any_varies = std::ranges::any_of(
      layout_->keys, [](const KeyColumn& key) { return key.values.size() > 1; });
  // A sweep's parameters come last, since a curve for each of their values is the usual picture.
  std::vector<KeyColumn> keys = layout_->keys;
  std::ranges::rotate(keys,
                      std::next(keys.begin(), static_cast<int>(tables_.front().table->swept)));
  for (const KeyColumn& key : keys) {
    if (any_varies && key.values.size() == 1) continue;
    items.emplaceBack(heading(key.name), key.name.c_str());
    if (key.name == "frequency") items.emplaceBack(heading(kWavelength), kWavelength);
  }
  offer(*abscissa_, items);
  if (const int along = abscissa_->findData("distance"); along >= 0) {
    const QSignalBlocker quiet(abscissa_);
    abscissa_->setCurrentIndex(along);
  }
}

// A key keeps what was chosen for it, so that runs can be stepped through.
void TablePage::offer_keys() {
  if (!layout_) return;
  std::map<std::string, QString> chosen;
  for (const auto& [name, box] : std::exchange(keys_, {})) {
    chosen[name] = box->currentText();
    form().removeRow(box);
  }
  const std::string abscissa =
      TableChoice{abscissa_->currentData().toString().toStdString()}.abscissa_column();
  const std::map<std::string, double> held = keys_to_hold(*layout_, abscissa);
  for (const KeyColumn& key : layout_->keys) {
    if (key.name == abscissa || key.values.size() == 1) continue;
    QList<std::pair<QString, QVariant>> items{{"Each", {}}};
    for (const double value : key.values) items.emplaceBack(engineering(value, key.unit, 6), value);
    QComboBox* box = add_choice(heading(key.name), "key_" + QString::fromStdString(key.name),
                                [this] { draw(); });
    offer(*box, items);
    const QSignalBlocker quiet(box);
    box->setCurrentIndex(held.contains(key.name) ? box->findData(held.at(key.name)) : 0);
    box->setCurrentText(chosen[key.name]);
    keys_[key.name] = box;
  }
}

void TablePage::draw() {
  if (!layout_) return;
  choices_[tables_.front().table->name] = {scale_->currentIndex(), ordinate_->currentText()};
  const auto view = static_cast<View>(view_->currentIndex());
  const bool plotted = view == View::plot;
  TableChoice choice{abscissa_->currentData().toString().toStdString(),
                     static_cast<std::size_t>(ordinate_->currentIndex()),
                     static_cast<Part>(part_->currentIndex())};
  const Ordinate& ordinate = layout_->ordinates.at(choice.ordinate);
  const bool complex = ordinate.is_complex();
  const bool has_level = complex ? choice.part == Part::magnitude : !ordinate.level_unit.isEmpty();
  choice.decibels = has_level && scale_->currentData().toBool();
  for (const auto& [name, box] : keys_) {
    if (box->currentData().isValid()) choice.held[name] = box->currentData().toDouble();
    form().setRowVisible(box, plotted);
  }
  form().setRowVisible(ordinate_, plotted);
  form().setRowVisible(part_, plotted && complex);
  form().setRowVisible(scale_, plotted && has_level);
  form().setRowVisible(abscissa_, plotted);
  form().setRowVisible(overlay_, scattered_ && view != View::numbers);
  std::vector<RunTable> tables = tables_;
  if (measured_) tables.push_back(*measured_);
  if (view == View::numbers) {
    setCurrentWidget(numbers_);
  } else if (view == View::smith) {
    draw_smith(reflections_of(tables));
  } else {
    chart_->set_plot(plot_tables(tables, *layout_, choice));
    setCurrentWidget(chart_);
  }
}

void TablePage::draw_smith(const std::vector<RunTable>& tables) {
  const TableLayout layout(*tables.front().table);
  const auto part = [&](Part which) {
    return plot_tables(tables, layout, {"frequency", 0, which});
  };
  smith_->set_reflections(part(Part::real), part(Part::imaginary));
  setCurrentWidget(smith_);
}

// Each run of a sweep has a file of its own.
std::filesystem::path TablePage::touchstone_file() const {
  return scattered_ && layout_ && table()->swept == 0 ? scattered_->touchstone_file() : "";
}

QByteArray TablePage::csv() const {
  return currentWidget() == smith_ ? smith_->csv() : plot_csv(chart_->plot());
}

}  // namespace yeescope::gui
