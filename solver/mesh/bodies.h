// Objects on a grid.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "mesh/shape.h"
#include "mesh/substance.h"

namespace yeescope {

/// One copy of one part of the structure.
struct Body {
  std::unique_ptr<Shape> shape;
  int substance = 0;
  int part = 0;
  double thickness = 0;  ///< That of thin metal which has become a sheet, and otherwise 0.
  /// Whether it gives metal a surface that is followed between the grid lines.
  bool conformal = false;
  /// Whether it may make walls of metal that are thinner than a cell, other than as a plain box.
  bool walled = false;
  int design = -1;  ///< If it has one, it is there only as far as that design's density says.
};

inline bool is_sheet(const Body* body) { return flat_axes(body->shape->bounds()) > 0; }

/// The bodies that reach into the domain, topmost last. Metal that is thinner than its cell becomes
/// a sheet. What was changed or left out is added to `notices`.
std::vector<Body> make_bodies(const SceneSpec& scene, const Structure& structure, const Grid& grid,
                              const std::vector<Substance>& substances,
                              std::vector<std::string>& notices);

/// Whether a rod or a ball is so thin that it can pass between the middles of the edges.
bool is_thinner_than_cells(const Grid& grid, const Shape& shape);
/// The sides of the cell that holds a point.
Vec3 cell_sides_at(const Grid& grid, const Vec3& point);

}  // namespace yeescope
