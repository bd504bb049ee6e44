#pragma once

#include <cstdint>
#include <vector>

#include "kernels/layout.h"
#include "kernels/patches.h"
#include "mesh/space.h"

namespace yeescope {

/// Along one axis, a Yee component lies either on the grid lines or midway between them.
enum class Stagger : std::uint8_t { node, cell };

constexpr Field field_of(Component c) { return c < Component::hx ? kElectric : kMagnetic; }
constexpr int axis_of(Component c) { return static_cast<int>(c) % 3; }
constexpr Component component_of(Field field, int axis) {
  return static_cast<Component>(3 * field + axis);
}
constexpr const char* name_of(Component c) { return kComponentNames[static_cast<std::size_t>(c)]; }
constexpr Stagger stagger_of(Component c, int axis) {
  return (axis_of(c) == axis) == (field_of(c) == kElectric) ? Stagger::cell : Stagger::node;
}

/// What ends an axis. Absorbing layers are backed by an electric wall.
struct Face {
  BoundaryType type = BoundaryType::pec;
  int layers = 0;
};

/// The grid along one axis, absorbing layers included.
///
/// Storage wraps round: index `stored()` is index 0. That is all a periodic axis needs. A wall is
/// an index whose `inverse_width` is zero, so no kernel knows about boundaries. The indices taken
/// and given here are not yet wrapped, and run from −1 to `cells()`.
class Axis {
 public:
  /// Within this part of a cell, a coordinate lies on a grid line.
  static constexpr double kSnap = 1e-6;

  Axis() = default;
  Axis(std::vector<double> physical_lines, Face low, Face high);

  [[nodiscard]] int cells() const { return static_cast<int>(lines_.size()) - 1; }
  /// A magnetic wall needs its node stored, and a dead cell to part it from the other wall.
  [[nodiscard]] int stored() const;
  /// How many distinct values a component has.
  [[nodiscard]] int count(Stagger stagger) const {
    return cells() + (stagger == Stagger::node && !periodic() ? 1 : 0);
  }
  [[nodiscard]] int wrap(int index) const { return (index % stored() + stored()) % stored(); }
  [[nodiscard]] bool periodic() const { return faces_[0].type == BoundaryType::periodic; }
  [[nodiscard]] const Face& face(int side) const { return faces_[side]; }
  [[nodiscard]] IndexRange physical_cells() const {
    return {faces_[0].layers, cells() - faces_[1].layers};
  }
  [[nodiscard]] Interval domain() const {
    return {lines_[physical_cells().begin], lines_[physical_cells().end]};
  }
  [[nodiscard]] double smallest_cell() const { return smallest_cell_; }
  [[nodiscard]] double largest_cell() const { return largest_cell_; }

  [[nodiscard]] double position(Stagger stagger, int index) const;
  /// The stretch that a value stands for. At a wall, it is half a cell.
  [[nodiscard]] Interval extent(Stagger stagger, int index) const;
  /// False for a value that a wall holds at zero, or that lies beyond a wall.
  [[nodiscard]] bool live(Stagger stagger, int index) const;
  [[nodiscard]] double inverse_width(Stagger stagger, int index) const;

  /// The cell that holds `x`, or the nearest one.
  [[nodiscard]] int cell_at(double x) const;
  [[nodiscard]] double snap(double x) const;

  /// The values whose extents overlap `span`.
  [[nodiscard]] IndexRange overlapping(Stagger stagger, Interval span) const;
  /// The grid lines in `span`, its ends included.
  [[nodiscard]] IndexRange lines_in(Interval span) const;
  /// Linear interpolation at `x`, with the mirror images beyond a wall. It weights only live
  /// values.
  [[nodiscard]] Blend<double> blend(Stagger stagger, double x) const;

 private:
  [[nodiscard]] double line(int index) const;

  std::vector<double> lines_;
  std::array<Face, 2> faces_{};
  double smallest_cell_ = 0;
  double largest_cell_ = 0;
};

}  // namespace yeescope
