#include "results/pattern_page.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLabel>

#include "plot/curve_chart.h"
#include "plot/engineering.h"
#include "plot/map_chart.h"
#include "viewport/lobe_view.h"

namespace yeescope::gui {
namespace {

// A cut that lists no angles takes the one that is typed.
const std::vector<std::pair<QString, Cuts>>& usual_cuts() {
  static const std::vector<std::pair<QString, Cuts>> cuts{
      {"xz and yz planes", {true, {0, 90}}}, {"xz plane", {true, {0}}}, {"yz plane", {true, {90}}},
      {"xy plane", {false, {90}}},           {"At one φ", {true}},      {"At one θ", {false}}};
  return cuts;
}

}  // namespace

PatternPage::PatternPage()
    : polar_(new PolarChart),
      straight_(new CurveChart),
      surface_(new LobeView),
      map_(new MapChart),
      view_(add_choice("View", "pattern_view", [this] { work_out(); })),
      frequency_(add_choice("Frequency", "pattern_frequency", [this] { work_out(); })),
      quantity_(add_choice("Quantity", "pattern_quantity", [this] { draw(); })),
      scale_(add_choice("Scale", "pattern_scale", [this] { draw(); })),
      cut_(add_choice("Cut", "pattern_cut", [this] { work_out(); })),
      angle_(new QDoubleSpinBox),
      efficiency_(new QLabel) {
  for (QWidget* figure : std::array<QWidget*, 4>{polar_, straight_, surface_, map_}) {
    addWidget(figure);
  }
  // In the order of `View`.
  offer(*view_, {{"Polar cut", {}}, {"Cartesian cut", {}}, {"3D surface", {}}, {"Map", {}}});
  offer(*scale_, {{"Linear", 0}, {"dB, top 20", 20}, {"dB, top 40", 40}, {"dB, top 60", 60}}, 2);
  QList<std::pair<QString, QVariant>> items;
  for (const auto& [text, cuts] : usual_cuts()) items.emplaceBack(text, QVariant());
  offer(*cut_, items);
  angle_->setObjectName("pattern_angle");
  angle_->setDecimals(1);
  angle_->setRange(0, 180);
  angle_->setSingleStep(5);
  angle_->setValue(45);
  angle_->setSuffix("°");
  angle_->setKeyboardTracking(false);
  form().addRow("Angle", angle_);
  efficiency_->setObjectName("pattern_efficiency");
  efficiency_->setToolTip("The power radiated, over that accepted; in total, over that offered");
  form().addRow("Efficiency", efficiency_);
  connect(angle_, &QDoubleSpinBox::valueChanged, this, &PatternPage::work_out);
}

PatternPage::View PatternPage::view() const { return View(view_->currentIndex()); }

Cuts PatternPage::cuts() const {
  Cuts chosen = usual_cuts().at(cut_->currentIndex()).second;
  if (chosen.angles.empty()) chosen.angles = {angle_->value()};
  return chosen;
}

void PatternPage::show_pattern(const std::vector<const OpenRun*>& runs, const std::string& name) {
  sources_.clear();
  for (const OpenRun* run : runs) {
    const std::vector<FarFieldInfo>& all = run->result.far_fields();
    const auto found = std::ranges::find(all, name, &FarFieldInfo::name);
    if (found != all.end()) sources_.push_back({run->name, run->result, *found});
  }
  offer_frequencies(*frequency_, sources_.at(0).info.frequencies);
  work_out();
}

// The last picture stays until the next is ready. An overlaid run gives its nearest frequency.
void PatternPage::work_out() {
  if (sources_.empty()) return;
  form().setRowVisible(cut_, shows_cuts());
  form().setRowVisible(angle_,
                       shows_cuts() && usual_cuts().at(cut_->currentIndex()).second.angles.empty());
  if (figure() == nullptr) show_message("Working out the pattern…");
  const double detail = sources_.front().info.detail;
  const auto work = [sources = shows_cuts() ? sources_ : std::vector{sources_.front()},
                     request =
                         shows_cuts() ? cut_directions(cuts(), detail) : sphere_directions(detail),
                     frequency = frequency_->currentData().toDouble()]() mutable {
    std::vector<RunTable> tables;
    for (const auto& [run, result, info] : sources) {
      request.frame = nearest_index(info.frequencies, frequency);
      tables.push_back({run, std::make_shared<Table>(result.far_field(info.name, request))});
    }
    return tables;
  };
  job_.attempt(work, [this](std::future<std::vector<RunTable>> answer) {
    if (!job_.is_idle()) return;
    layout_.reset();
    guarded([&] { take_tables(answer.get()); });
  });
}

void PatternPage::take_tables(std::vector<RunTable> tables) {
  tables_ = std::move(tables);
  const TableLayout& layout = layout_.emplace(*tables_.front().table);
  QList<std::pair<QString, QVariant>> items;
  int usual = 0;
  for (std::size_t n = 0; n < layout.ordinates.size(); ++n) {
    if (layout.ordinates[n].measures.size() > 1 && !shows_cuts()) continue;
    if (layout.ordinates[n].measures.front().real.ends_with("efficiency")) continue;
    if (n == layout.usual_ordinate()) usual = int(items.size());
    items.emplaceBack(layout.ordinates[n].title, int(n));
  }
  offer(*quantity_, items, usual);
  efficiency_->setText(describe_efficiency(*tables_.front().table));
  form().setRowVisible(efficiency_, !efficiency_->text().isEmpty());
  draw();
}

void PatternPage::draw() {
  if (!layout_ || !job_.is_idle()) return;
  const PatternStyle style{quantity_->currentData().toUInt(), scale_->currentData().toDouble()};
  if (!shows_cuts()) {
    FieldMap sphere = map_sphere(tables_.front(), *layout_, style);
    if (view() == View::map) {
      show_map(std::move(sphere), *map_, *straight_);
    } else {
      surface_->set_pattern(sphere, describe_peak(sphere));
      setCurrentWidget(surface_);
    }
    return;
  }
  PolarPlot polar = plot_cuts(tables_, *layout_, cuts(), style);
  if (view() == View::polar) {
    polar_->set_plot(std::move(polar));
    setCurrentWidget(polar_);
  } else {
    polar.plot.y_most = polar.range;
    straight_->set_plot(std::move(polar.plot));
    setCurrentWidget(straight_);
  }
}

QByteArray PatternPage::csv() const {
  if (currentWidget() == polar_) return plot_csv(polar_->plot().plot);
  if (currentWidget() == straight_) return plot_csv(straight_->plot());
  return map_csv(currentWidget() == map_ ? map_->map() : surface_->pattern());
}

}  // namespace yeescope::gui
