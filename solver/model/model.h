#pragma once

#include <string>
#include <vector>

#include "mesh/geometry.h"
#include "model/excitation.h"
#include "model/monitors.h"
#include "model/sources.h"
#include "model/timing.h"
#include "yeescope/scene.h"

namespace yeescope {

/// A scene on global Yee indices. It knows nothing of shards or devices, and holds nothing the size
/// of the volume.
struct Model {
  /// With two field sets the fields are complex: set 0 is the real part, and set 1 the imaginary.
  explicit Model(Scene source, int sets = 1);

  [[nodiscard]] const SceneSpec& spec() const { return scene.spec(); }
  [[nodiscard]] const Grid& grid() const { return geometry.grid(); }
  /// The SI value of a stored 1.
  [[nodiscard]] double unit_of(Field field) const;
  /// What a current of signal 1 and weight 1 adds to the curl.
  [[nodiscard]] double drive_of(const Current& current) const;
  /// The value of a signal during a step, for one field set.
  [[nodiscard]] double signal_value(int signal, int set, const std::array<double, 2>& waves) const;

  Scene scene;
  int field_sets;
  std::vector<std::string> warnings;
  Interval band;  ///< The frequencies of interest; zero if the scene names none.
  Geometry geometry;
  double background_index = 1;
  TimeStep time_step;
  Sources sources;
  Excitation excitation;
  Monitors monitors;
  StopRule stop;
  Sampling sampling;
  /// Fields are stored in this many V/m. It is a power of two that keeps them near 1, so that
  /// float32 serves nanometres as well as kilometres.
  double field_unit = 1;
};

}  // namespace yeescope
