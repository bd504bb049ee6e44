#include <QPainterPath>

#include "forms/colours.h"
#include "forms/labels.h"
#include "preview/solid_mesh.h"
#include "viewport/section_canvas.h"

namespace yeescope::gui {
namespace {

constexpr QColor kMetalEdgeColour{0x6b, 0x3d, 0x0c};
constexpr QColor kSurround{0xf1, 0xf3, 0xf6};

void paint_segments(QPainter& painter, const Projection& projection,
                    const std::vector<Vec3>& ends) {
  std::vector<QPointF> pixels(ends.size());
  std::ranges::transform(ends, pixels.begin(),
                         [&](const Vec3& end) { return projection.screen(end); });
  painter.drawLines(pixels.data(), int(pixels.size() / 2));
}

}  // namespace

void SectionCanvas::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.fillRect(rect(), kSurround);
  if (!preview().grid()) {
    const char* cause = preview().plan() ? "A room has no cells. The 3D view shows its wall."
                                         : "There is no grid until the errors are mended.";
    painter.drawText(rect(), Qt::AlignCenter, preview().is_settled() ? cause : "Planning…");
    return;
  }
  ColourKey key;
  if (section_) {
    paint_cells(painter, key);
    paint_layers_and_cuts(painter, key);
    paint_outlines(painter);
    paint_symmetry(painter, key);
  }
  painter.setRenderHint(QPainter::Antialiasing);
  paint_markers(painter, false);
  paint_selection(painter);
  paint_rulers(painter);
  const bool has_scale = section_ && quantity_.constant != Constant::material;
  const QSizeF key_size = size_of_key(painter.fontMetrics(), key);
  paint_key(painter, {width() - key_size.width() - 6, 6}, key);
  if (has_scale) {
    paint_scale(painter, plot_area().adjusted(0, key_size.height() + 4, 0, 0),
                section_->scale_of(quantity_));
  }
  if (!is_settled()) {
    paint_tag(painter, plot_area().bottomRight() - QPointF(8, 4), "Meshing…", kInk,
              Qt::AlignRight | Qt::AlignBottom);
  }
}

void SectionCanvas::paint_cells(QPainter& painter, ColourKey& key) const {
  constexpr std::size_t kLongestKey = 12;
  const MeshedCells& meshed = section_->meshed();
  const MaterialColours colours(document().json());
  std::vector<bool> is_seen(meshed.materials.size());
  for (const MeshedCell& cell : meshed.cells) is_seen[cell.material] = true;
  std::vector<QRgb> shades;
  for (const std::string& name : meshed.materials) {
    if (is_seen[shades.size()] && quantity_.constant == Constant::material &&
        key.size() < kLongestKey) {
      key.emplace_back(colours.of(name),
                       painter.fontMetrics().elidedText(qt_text(name), Qt::ElideRight, 108));
    }
    shades.push_back(colours.of(name).rgb());
  }
  painter.drawImage(0, 0, section_->picture(projection(), quantity_, shades));
  if (is_ruled_) paint_grid(painter);

  const std::vector<QLineF> metal = section_->metal_edges(projection());
  if (metal.empty()) return;
  const int across = section_axes(normal_)[0];
  const double pitch = section_->grid().outer.size()[across] * projection().scale /
                       double(section_->grid().axes[across].lines.size());
  painter.setPen(QPen(kMetalEdgeColour, pitch > 8 ? 2 : 1));
  painter.drawLines(metal.data(), int(metal.size()));
  painter.setPen(QPen(kMetalEdgeColour, std::clamp(pitch / 3, 1.0, 5.0)));
  for (const QLineF& edge : metal) {
    if (edge.isNull()) painter.drawPoint(edge.p1());
  }
  key.emplace_back(kMetalEdgeColour, "Metal edges");
}

// A line fades as its neighbour comes near, so that a fine grid does not hide the material.
void SectionCanvas::paint_grid(QPainter& painter) const {
  const PlannedGrid& grid = section_->grid();
  const QRectF area = on_screen(grid.outer);
  for (const int a : section_axes(normal_)) {
    const std::vector<double>& lines = grid.axes[a].lines;
    for (std::size_t n = 1; n < lines.size(); ++n) {
      const double pitch = (lines[n] - lines[n - 1]) * projection().scale;
      const QPointF at = projection().screen(along_axis(a, lines[n]));
      const bool is_upright = a == section_axes(normal_)[0];
      const QLineF line = is_upright ? QLineF(at.x(), area.top(), at.x(), area.bottom())
                                     : QLineF(area.left(), at.y(), area.right(), at.y());
      if (pitch < 2 || !area.contains(line.center())) continue;
      painter.setPen(QColor(60, 75, 95, std::min(int(9 * pitch), 70)));
      painter.drawLine(line);
    }
  }
}

void SectionCanvas::paint_outlines(QPainter& painter) const {
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(QPen(kInk, 1));
  paint_segments(painter, projection(), section_->outlines());
  const std::set<JsonPath> selection(document().selection().begin(), document().selection().end());
  std::vector<Vec3> ends;
  for (const Solid& solid : drawing().solids) {
    if (selection.contains(solid.item)) solid.mesh->add_section(normal_, section_->middle(), ends);
  }
  painter.setPen(QPen(kSelectionColour, 2.5));
  paint_segments(painter, projection(), ends);
}

void SectionCanvas::paint_layers_and_cuts(QPainter& painter, ColourKey& key) const {
  const PlannedGrid& grid = section_->grid();
  const QRectF outer = on_screen(grid.outer);
  const double position = section_->position();
  const bool is_in_layer =
      position < grid.inner.min[normal_] || position >= grid.inner.max[normal_];
  QPainterPath layers;
  layers.addRect(outer);
  if (!is_in_layer) layers.addRect(on_screen(grid.inner));
  QColor tint = kAbsorberColour;
  tint.setAlpha(45);
  painter.fillPath(layers, tint);
  tint.setAlpha(130);
  painter.fillPath(layers, QBrush(tint, Qt::BDiagPattern));
  painter.strokePath(layers, QPen(kAbsorberColour.darker(130), 1));
  if (is_in_layer || outer != on_screen(grid.inner)) {
    key.emplace_back(kAbsorberColour.lighter(150), "Absorbing layers");
  }

  if (grid.slabs.size() < 2) return;
  for (const PlannedGrid::Slab& slab : grid.slabs) {
    const double left = projection().screen(along_axis(0, slab.low)).x();
    const double right = projection().screen(along_axis(0, slab.high)).x();
    const QPointF top(outer.center().x(), std::max(outer.top() - 10, 10.0));
    if (normal_ == 0) {
      if (position >= slab.low && position < slab.high) {
        paint_tag(painter, top, slab.device, kCutColour);
      }
      continue;
    }
    painter.setPen(QPen(kCutColour, 2, Qt::DashLine));
    if (&slab != grid.slabs.data()) {
      painter.drawLine(QLineF(left, outer.top(), left, outer.bottom()));
    }
    if (right - left > 30) {
      paint_tag(painter, {(left + right) / 2, top.y()}, slab.device, kCutColour);
    }
  }
  if (normal_ != 0) key.emplace_back(kCutColour, "Cut between shards");
}

// The half at higher coordinates is not solved, and is veiled.
void SectionCanvas::paint_symmetry(QPainter& painter, ColourKey& key) const {
  if (std::ranges::count(drawing().symmetry, "") == 3) return;
  QPainterPath images;
  images.setFillRule(Qt::WindingFill);
  std::vector<QLineF> planes;
  for (int a = 0; a < 3; ++a) {
    if (drawing().symmetry[a].empty()) continue;
    Box3 image = section_->grid().outer;
    image.min[a] = drawing().domain.centre()[a];
    if (a != normal_ || section_->position() > image.min[a] + 1e-6 * image.size()[a]) {
      images.addRect(on_screen(image));
    }
    image.max[a] = image.min[a];
    if (a != normal_) {
      planes.emplace_back(projection().screen(image.min), projection().screen(image.max));
    }
  }
  painter.fillPath(images, QColor(238, 241, 245, 140));
  painter.setPen(QPen(kSymmetryColour, 2, Qt::DashDotLine));
  painter.drawLines(planes.data(), int(planes.size()));
  if (!planes.empty()) key.emplace_back(kSymmetryColour, "Symmetry");
  if (!images.isEmpty()) key.emplace_back(QColor(0xeef1f5), "Mirror image");
}

void SectionCanvas::paint_rulers(QPainter& painter) const {
  const auto [u, v] = section_axes(normal_);
  const QRectF area = plot_area();
  const Vec3 low = projection().world(area.bottomLeft());
  const Vec3 high = projection().world(area.topRight() + QPointF(-20, 8));
  const auto text_at = [&](double x, double y, Qt::Alignment alignment, const QString& text) {
    painter.drawText(QRectF(x, y, 0, 0), int(alignment) | Qt::TextDontClip, text);
  };
  painter.fillRect(QRectF(0, 0, area.left(), height()), Qt::white);
  painter.fillRect(QRectF(0, area.bottom(), width(), height()), Qt::white);
  painter.setPen(kInk.lighter(170));
  for (const double tick : ticks_between(low[u], high[u], projection().scale, 60)) {
    const double x = projection().screen(along_axis(u, tick)).x();
    painter.drawLine(QLineF(x, area.bottom(), x, area.bottom() + 4));
    text_at(x, area.bottom() + 4, Qt::AlignHCenter, QString::number(tick));
  }
  for (const double tick : ticks_between(low[v], high[v], projection().scale, 36)) {
    const double y = projection().screen(along_axis(v, tick)).y();
    painter.drawLine(QLineF(area.left() - 4, y, area.left(), y));
    text_at(area.left() - 6, y, Qt::AlignRight | Qt::AlignVCenter, QString::number(tick));
  }
  const auto title = [this](int a) { return QString("%1 (%2)").arg("xyz"[a]).arg(drawing().unit); };
  painter.setPen(axis_colour(u));
  text_at(area.center().x(), height() - 2, Qt::AlignHCenter | Qt::AlignBottom, title(u));
  painter.save();
  painter.rotate(-90);
  painter.setPen(axis_colour(v));
  text_at(-area.center().y(), 2, Qt::AlignHCenter, title(v));
  painter.restore();
}

}  // namespace yeescope::gui
