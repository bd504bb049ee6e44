// A far field's table as cuts and as a whole sphere.
#pragma once

#include "plot/field_map.h"
#include "plot/polar_chart.h"
#include "results/table_plot.h"

namespace yeescope::gui {

/// Circles of directions: through the poles at some values of φ, or round z at some of θ.
struct Cuts {
  bool through_poles = true;
  std::vector<double> angles{};
};

/// `detail` is a `FarFieldInfo`'s. Each circle ends where it starts.
FarFieldRequest cut_directions(const Cuts& cuts, double detail);
FarFieldRequest sphere_directions(double detail);

struct PatternStyle {
  std::size_t ordinate = 0;
  double depth = 40;  ///< The decibels from the rim to the centre, or 0 for a linear scale.
};

/// The tables are of `cut_directions`, and `layout` is that of the first.
PolarPlot plot_cuts(const std::vector<RunTable>& tables, const TableLayout& layout,
                    const Cuts& cuts, const PatternStyle& style);
/// The table is of `sphere_directions`. The map's axes are φ and θ.
FieldMap map_sphere(const RunTable& table, const TableLayout& layout, const PatternStyle& style);
/// The greatest value of such a map, and its direction.
QString describe_peak(const FieldMap& sphere);

/// Such as `93.7%`, with a line for the total if there is one. Empty if the table has neither.
QString describe_efficiency(const Table& table);

struct MainLobe {
  std::size_t peak = 0;               ///< The index of its point.
  std::optional<double> width{};      ///< Between the points of half the power, in degrees.
  std::optional<double> side_lobe{};  ///< The highest other lobe, in dB from the peak.
};

/// `levels` are in dB, evenly spaced round a circle, with the first again at the end.
MainLobe main_lobe(const std::vector<double>& levels);

}  // namespace yeescope::gui
