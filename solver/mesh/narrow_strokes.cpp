#include "mesh/narrow_strokes.h"

#include <algorithm>

namespace yeescope {
namespace {

// The metal of all the sheets in whose plane a line lies.
Chords sheet_metal_on(const Geometry& geometry, const Line& line, int normal) {
  Chords metal;
  for (const Body* body : geometry.near(line.bounds()).bodies) {
    const Bounds& bounds = body->shape->bounds();
    if (!bounds[normal].flat() || flat_axes(bounds) > 1) continue;
    const Chords own = body->shape->chords(line);
    metal = geometry.substances()[body->substance].pec ? united(metal, own, line.span)
                                                       : without(metal, own, line.span);
  }
  return metal;
}

bool holds_a_middle(const Axis& axis, Interval span) {
  const int cell = axis.cell_at(span.low);
  return span.contains(axis.position(Stagger::cell, cell)) ||
         span.contains(axis.position(Stagger::cell, cell + 1));
}

void search_line(const Geometry& geometry, const Line& line, int normal, MissedStrokes& missed) {
  const Axis& axis = geometry.grid()[line.axis];
  const double hair = geometry.hair(line.axis);
  const Chords metal = sheet_metal_on(geometry, line, normal);
  for (const auto& [low, high] : metal) {
    const Interval strip{low.position - hair, high.position + hair};
    if (!missed.strip && back_to_back(low.normal, high.normal) && axis.lines_in(strip).empty()) {
      missed.strip = line.at(strip.middle());
    }
  }
  for (const auto& [low, high] : complement(metal, line.span)) {
    const Interval gap{low.position, high.position};
    if (!missed.gap && back_to_back(low.normal, high.normal) && gap.size() > hair &&
        !holds_a_middle(axis, gap)) {
      missed.gap = line.at(gap.middle());
    }
  }
}

IndexRange cells_about(const Axis& axis, Interval span, int margin) {
  const IndexRange physical = axis.physical_cells();
  return {std::max(physical.begin, axis.cell_at(span.low) - margin),
          std::min(physical.end, axis.cell_at(span.high) + 1 + margin)};
}

// A row is searched in pieces that overlap, since chords are resolved to a part of their line.
void search_rows(const Geometry& geometry, const Bounds& sheet, int normal, int along,
                 MissedStrokes& missed) {
  constexpr int kPiece = 16;
  const Grid& grid = geometry.grid();
  const int across = 3 - normal - along;
  const IndexRange rows = cells_about(grid[across], sheet[across], 0);
  const IndexRange cells = cells_about(grid[along], sheet[along], 1);
  Line line{along, low_corner(sheet)};
  for (int row = rows.begin; row < rows.end; ++row) {
    line.point[across] = grid[across].position(Stagger::cell, row);
    for (int first = cells.begin; first < cells.end; first += kPiece - 2) {
      line.span = {grid[along].position(Stagger::node, first),
                   grid[along].position(Stagger::node, std::min(first + kPiece, cells.end))};
      search_line(geometry, line, normal, missed);
    }
  }
}

}  // namespace

MissedStrokes find_missed_strokes(const Geometry& geometry, std::span<const Body> bodies) {
  MissedStrokes missed;
  for (const Body& body : bodies) {
    const Bounds& bounds = body.shape->bounds();
    if (flat_axes(bounds) != 1) continue;
    const int normal = flat_axis(bounds);
    for (const int along : {(normal + 1) % 3, (normal + 2) % 3}) {
      search_rows(geometry, bounds, normal, along, missed);
    }
  }
  return missed;
}

}  // namespace yeescope
