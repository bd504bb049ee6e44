// Planes of a result's arrays. Only the plane that is asked for is read.
#pragma once

#include "plot/field_map.h"
#include "results/complex_part.h"
#include "yeescope/result.h"

namespace yeescope::gui {

/// A real dataset, a complex pair, or the components of a field, whose length is shown.
struct FieldQuantity {
  struct Datasets {
    std::string real;
    std::string imaginary{};
  };

  AxisLabel label;
  std::vector<Datasets> components{};
  std::array<int, 3> shape{};

  [[nodiscard]] bool is_complex() const { return !components.front().imaginary.empty(); }
  [[nodiscard]] bool is_vector() const { return components.size() > 1; }
  [[nodiscard]] QString title() const {
    return label.name + (is_vector() ? ", all components" : "");
  }
  /// Whether it is E, H or a room's u, and no property of the material.
  [[nodiscard]] bool is_field() const {
    return label.unit == "V/m" || label.unit == "A/m" || label.unit == "1/m";
  }
};

std::vector<FieldQuantity> field_quantities(const ArrayInfo& array);

std::vector<double> read_axis(const Result& result, const std::string& array,
                              const FieldQuantity& quantity, int axis);

struct PlanePlace {
  std::size_t frame = 0;
  int normal = 2;
  int index = 0;  ///< Along the normal.

  bool operator==(const PlanePlace&) const = default;
};

struct FieldPlane {
  std::array<AxisLabel, 2> axes{};
  std::array<std::vector<double>, 2> coordinates{};
  std::vector<std::vector<std::complex<double>>> components{};
};

FieldPlane read_plane(const Result& result, const std::string& array, const FieldQuantity& quantity,
                      const PlanePlace& place);

struct FieldStyle {
  /// `real` is the field at the instant ωt = `phase`, which is Re(F exp(-iωt)).
  Part part = Part::real;
  double phase = 0;  ///< In degrees.
  bool decibels = false;
  double decibel_range = 60;
  /// Whether a linear scale leaves out the few points round a source or an edge that would
  /// otherwise leave the rest blank.
  bool clip = false;
};

/// The colours span the plane's greatest magnitude, so they hold still while the phase turns.
FieldMap map_plane(const FieldPlane& plane, const FieldQuantity& quantity, const FieldStyle& style);

/// A map that is one point wide, as a curve.
Plot line_plot(const FieldMap& map);

}  // namespace yeescope::gui
