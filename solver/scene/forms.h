// The declarations of the scene format, by subject.
#pragma once

#include <algorithm>

#include "scene/record.h"

namespace yeescope::form {

inline constexpr Range kPositive{.min = 0, .open = true};
inline constexpr std::size_t kMaxListed = 100'000;
inline constexpr std::size_t kMaxPorts = 256;

inline constexpr const char* kEveryHelp =
    "The steps between frames; by default a sixth of a period, or more in a long run.";

inline constexpr const char* kModeHelp =
    "Which one; 0 has the highest effective index in the middle of the band.";

// declare_values.cpp
Form<Vec3> point();
Form<Vec3> direction();
/// "+x", "-x", and so on, as a unit vector.
Form<Vec3> axis_direction();
/// That, or any vector, or the angles `theta` and `phi`.
Form<Vec3> heading();
Form<Component> component();
Form<Vec3> one_or_three(const Form<double>& item);
Form<std::string> name();
Form<std::vector<double>> rising(Quantity quantity, Range range, std::size_t max);
Form<std::vector<double>> frequencies();
Form<std::vector<double>> angles();
void check_corners(const Vec3& min, const Vec3& max, const Node& node);

/// Adds the keys `min` and `max`.
template <class T>
Record<T> with_corners(Record<T> record) {
  return record.required("min", &T::min, point(), "The low corner.")
      .required("max", &T::max, point(), "The high corner.")
      .rule([](const T& value, const Node& node) { check_corners(value.min, value.max, node); });
}

// declare_grid.cpp
Form<Region> domain();
Form<GridSpec> grid();

// declare_boundaries.cpp
Form<Boundaries> boundaries();

// declare_materials.cpp
Form<Material> material();

// declare_material_data.cpp
Record<Material> with_material_data(Record<Material> record);

// declare_objects.cpp
Form<Object> object();

// declare_sources.cpp
Form<Waveform> waveform();
Form<Source> source();

// declare_waves.cpp
Record<PlaneWaveSource> plane_wave_source();
Record<GaussianBeamSource> gaussian_beam_source();

// declare_rf.cpp
Form<Port> port();
Form<LumpedLoad> load();
Form<CircuitSpec> circuit();
Form<NetworkSpec> network();
Form<Wire> wire();
Record<TimePortMonitor> time_port_monitor();
Record<WireMonitor> wire_monitor();
Record<TimeWireMonitor> time_wire_monitor();

// declare_monitors.cpp
Form<Monitor> monitor();

// declare_design.cpp
Form<Design> design();
Form<OptimizationSpec> optimization();

// declare_room.cpp
Form<Room> room();

// declare_frames.cpp
Form<FramesSpec> frames();

// declare_scene.cpp
Form<Units> units();
const Form<SceneSpec>& scene();

}  // namespace yeescope::form
