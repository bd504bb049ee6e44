#include "results/field_page.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QSlider>
#include <QToolButton>
#include <numeric>

#include "forms/icons.h"
#include "plot/curve_chart.h"
#include "plot/engineering.h"
#include "plot/map_chart.h"
#include "preview/drawing.h"
#include "viewport/surface_view.h"
#include "yeescope/wall.h"

namespace yeescope::gui {
namespace {

// The other scales are told by their range in decibels.
constexpr int kClipped = -1;

std::pair<QString, QVariant> part_item(const char* text, Part part) {
  return {text, static_cast<int>(part)};
}

void set_quietly(QSlider& slider, std::size_t count, std::size_t value) {
  const QSignalBlocker quiet(slider);
  slider.setRange(0, static_cast<int>(count) - 1);
  slider.setValue(static_cast<int>(value));
  slider.setVisible(count > 1);
}

}  // namespace

FieldPage::FieldPage()
    : map_(new MapChart),
      line_(new CurveChart),
      surface_(new SurfaceView),
      quantity_(add_choice("Quantity", "field_quantity", [this] { choose_quantity(); })),
      part_(add_choice("Part", "field_part", [this] { draw(); })),
      scale_(add_choice("Scale", "field_scale", [this] { draw(); })),
      normal_(add_choice("Plane", "plane",
                         [this] {
                           positions_.clear();
                           choose_normal();
                         })),
      position_(add_dial("position")),
      frame_(add_dial("frame")),
      phase_(add_dial("phase")),
      play_(new QToolButton) {
  map_->setObjectName("field_chart");
  addWidget(map_);
  addWidget(line_);
  addWidget(surface_);
  offer(*scale_, {{"Linear, clipped", kClipped},
                  {"Linear, full", 0},
                  {"dB, top 20", 20},
                  {"dB, top 40", 40},
                  {"dB, top 60", 60},
                  {"dB, top 100", 100}});
  scale_->setToolTip("Clipped: the colours leave out hot spots, such as a source");
  phase_.slider->setRange(0, 359);
  phase_.slider->setSingleStep(5);
  phase_.slider->setPageStep(45);
  play_->setObjectName("animate");
  play_->setCheckable(true);
  play_->setIcon(icon("play"));
  play_->setText("Animate");
  play_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  form().addRow(play_);
  animation_.setInterval(60);
  connect(&animation_, &QTimer::timeout, this, &FieldPage::advance);
  connect(play_, &QToolButton::toggled, this,
          [this](bool on) { on ? animation_.start() : animation_.stop(); });
}

FieldPage::Dial FieldPage::add_dial(const QString& name) {
  const Dial dial{new QWidget, new QLabel, new QSlider(Qt::Horizontal)};
  auto* layout = new QVBoxLayout(dial.row);
  layout->setContentsMargins(0, 2, 0, 0);
  layout->setSpacing(0);
  layout->addWidget(dial.label);
  layout->addWidget(dial.slider);
  dial.label->setTextFormat(Qt::PlainText);
  dial.slider->setObjectName(name);
  form().addRow(dial.row);
  connect(dial.slider, &QSlider::valueChanged, this, [this] { guarded([this] { draw(); }); });
  return dial;
}

const FieldQuantity& FieldPage::quantity() const {
  return quantities_.at(quantity_->currentIndex());
}

void FieldPage::show_array(const OpenRun& run, const std::string& name,
                           std::shared_ptr<const Drawing> drawing) {
  drawing_ = std::move(drawing);
  guarded([&] {
    const bool same_array = array_.name == name;
    result_ = run.result;
    run_name_ = run.name;
    array_ = run.result.array(name);
    quantities_ = field_quantities(array_);
    const std::size_t frames = array_.frames.values.size();
    if (quantities_.empty() || frames == 0) {
      result_.reset();
      show_message("This array is empty.");
      return;
    }
    if (!same_array) {
      positions_.clear();
      map_->zoom_out();
    }
    // The first snapshot is all but empty.
    const std::size_t usual = array_.frames.name == "time" ? frames / 3 : 0;
    set_quietly(*frame_.slider, frames, same_array ? frame_.slider->value() : usual);
    QList<std::pair<QString, QVariant>> items;
    for (const FieldQuantity& each : quantities_) items.emplaceBack(each.title(), QVariant());
    offer(*quantity_, items);
    choose_quantity();
  });
}

void FieldPage::choose_quantity() {
  const FieldQuantity& chosen = quantity();
  QList parts{part_item("Instantaneous", Part::real), part_item("Magnitude", Part::magnitude)};
  if (!chosen.is_vector()) {
    parts << part_item("Phase", Part::phase) << part_item("Imaginary", Part::imaginary);
  }
  offer(*part_, parts);
  // A plane monitor is seen face on. A volume starts on a plane that holds z.
  QList<std::pair<QString, QVariant>> planes;
  for (const auto& [text, normal] : {std::pair{"xz", 1}, {"xy", 2}, {"yz", 0}}) {
    const int flattest = std::ranges::min(chosen.shape);
    if (flattest > 2 || chosen.shape[normal] == flattest) planes.emplaceBack(text, normal);
  }
  offer(*normal_, planes);
  choose_normal();
}

void FieldPage::choose_normal() {
  if (!result_) return;
  read_place_.reset();
  const std::vector<double> before = std::exchange(positions_, {});
  positions_ = read_axis(*result_, array_.name, quantity(), normal_->currentData().toInt());
  const double position = before.empty() ? std::midpoint(positions_.front(), positions_.back())
                                         : before.at(position_.slider->value());
  set_quietly(*position_.slider, positions_.size(), nearest_index(positions_, position));
  draw();
}

// Also shows only the controls that apply.
FieldStyle FieldPage::read_style() {
  const bool complex = quantity().is_complex();
  FieldStyle style{.part = complex ? static_cast<Part>(part_->currentData().toInt()) : Part::real,
                   .phase = static_cast<double>(phase_.slider->value()),
                   .decibel_range = scale_->currentData().toDouble()};
  const bool has_level = quantity().is_field() && style.part != Part::phase;
  const bool turns = complex && style.part == Part::real;
  const bool moves = turns || array_.frames.name == "time";
  style.clip = has_level && style.decibel_range == kClipped;
  style.decibels = has_level && style.decibel_range > 0;
  form().setRowVisible(part_, complex);
  form().setRowVisible(scale_, has_level);
  form().setRowVisible(phase_.row, turns);
  form().setRowVisible(play_, moves);
  if (!moves) play_->setChecked(false);
  phase_.label->setText(QString("Phase ωt = %1°").arg(style.phase));
  return style;
}

void FieldPage::draw() {
  if (!result_ || positions_.empty()) return;
  const Result& result = *result_;
  const PlanePlace place{static_cast<std::size_t>(frame_.slider->value()),
                         normal_->currentData().toInt(), position_.slider->value()};
  // Rounding leaves a coordinate that should be 0 a little off it.
  const double position = positions_.at(place.index);
  const bool at_zero = std::abs(position) < 1e-9 * (positions_.back() - positions_.front());
  const QString where =
      QString("%1 = ").arg("xyz"[place.normal]) + engineering(at_zero ? 0 : position, "m");
  const QString unit = unit_symbol(array_.frames.unit);
  const QString when = engineering(array_.frames.values.at(place.frame), unit, 6);
  const bool framed = !unit.isEmpty() || array_.frames.values.size() > 1;
  position_.label->setText("Position " + where);
  frame_.label->setText(heading(array_.frames.name) + " " + when);
  form().setRowVisible(frame_.row, framed);
  form().setRowVisible(normal_, !array_.on_wall);
  form().setRowVisible(position_.row, !array_.on_wall);
  const FieldStyle style = read_style();
  if (array_.on_wall) {
    if (read_place_ != place) {
      WallField field = wall_field(result, place.frame);
      wall_ = std::move(field.surface);
      plane_ = {.components = {std::move(field.values)}};
    }
    read_place_ = place;
    draw_wall(style, when);
    return;
  }

  if (read_place_ != place) {
    plane_ = read_plane(result, array_.name, quantity(), place);
    outlines_ = drawing_ ? drawing_->outlines(place.normal, position) : std::vector<QLineF>();
  }
  read_place_ = place;
  FieldMap map = map_plane(plane_, quantity(), style);
  map.title = run_name_ + ": " + QString::fromStdString(array_.name) + ", " + where +
              (framed ? ", " + when : "");
  map.outlines = outlines_;
  show_map(std::move(map), *map_, *line_);
}

void FieldPage::draw_wall(const FieldStyle& style, const QString& when) {
  FieldMap map = map_plane(plane_, quantity(), style);
  map.title = run_name_ + ": " + QString::fromStdString(array_.name) + ", " + when;
  Box3 box;
  for (const Vec3& point : wall_.points) box.add(point);
  Surface fitted = wall_;
  for (Vec3& point : fitted.points) {
    point = plus({}, minus(point, box.centre()), 2.2 / length_of(box.size()));
  }
  surface_->set_surface(fitted, std::move(map));
  setCurrentWidget(surface_);
}

void FieldPage::advance() {
  QSlider& slider = *(array_.frames.name == "time" ? frame_ : phase_).slider;
  const int step = &slider == phase_.slider ? 10 : 1;
  slider.setValue((slider.value() + step) % (slider.maximum() + 1));
}

void FieldPage::hideEvent(QHideEvent* /*event*/) { play_->setChecked(false); }

QByteArray FieldPage::csv() const {
  if (currentWidget() == surface_) {
    Table table{"", {{"x", "m"}, {"y", "m"}, {"z", "m"}, {"u", "", surface_->map().values}}};
    for (const Vec3& point : wall_.points) {
      for (int a = 0; a < 3; ++a) table.columns[a].values.push_back(point[a]);
    }
    return QByteArray::fromStdString(table.csv());
  }
  return currentWidget() == map_ ? map_csv(map_->map()) : plot_csv(line_->plot());
}

}  // namespace yeescope::gui
