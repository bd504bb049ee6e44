// The contents of a scene as plain values. Every number is in SI units, and angles are in degrees.
// docs/scene-reference.md describes each member under the same name.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "yeescope/spec/boundaries.h"
#include "yeescope/spec/design.h"
#include "yeescope/spec/far_monitors.h"
#include "yeescope/spec/grid.h"
#include "yeescope/spec/materials.h"
#include "yeescope/spec/modes.h"
#include "yeescope/spec/objects.h"
#include "yeescope/spec/rf.h"
#include "yeescope/spec/room.h"
#include "yeescope/spec/waves.h"

namespace yeescope {

struct GaussianWaveform {
  double frequency = 0;
  double width = 0;
};
struct RickerWaveform {
  double frequency = 0;
};
struct ContinuousWaveform {
  std::optional<double> frequency{};
  double ramp = 5;
  std::optional<std::int64_t> periods{};
};
struct TableWaveform {
  std::vector<double> times{};
  std::vector<double> values{};
};
struct Waveform {
  std::variant<GaussianWaveform, RickerWaveform, ContinuousWaveform, TableWaveform> type{};
};

struct DipoleSource {
  Vec3 position{};
  Vec3 polarization{};
  bool magnetic = false;
  double width = 0;
};
struct CurrentSource {
  Vec3 min{};
  Vec3 max{};
  Vec3 polarization{};
};
struct Source {
  std::string name{};
  std::variant<DipoleSource, CurrentSource, ModeSource, PlaneWaveSource, GaussianBeamSource> type{};
  double amplitude = 1;
  double phase = 0;
};

struct ProbeMonitor {
  Vec3 position{};
  std::vector<Component> fields{kAllComponents.begin(), kAllComponents.end()};
  std::vector<double> frequencies{};
};
struct TimeProbeMonitor {
  Vec3 position{};
  std::vector<Component> fields{kAllComponents.begin(), kAllComponents.end()};
};
struct FluxMonitor {
  Vec3 min{};
  Vec3 max{};
  std::vector<double> frequencies{};
};
struct EmissionMonitor {
  std::string source{};
  std::vector<double> frequencies{};
};
struct FieldsMonitor {
  std::optional<Vec3> min{};
  std::optional<Vec3> max{};
  std::vector<Component> fields{kAllComponents.begin(), kAllComponents.end()};
  std::vector<double> frequencies{};
  std::int64_t stride = 1;
};
struct SnapshotsMonitor {
  std::optional<Vec3> min{};
  std::optional<Vec3> max{};
  std::vector<Component> fields{kAllComponents.begin(), kAllComponents.end()};
  std::optional<std::int64_t> every{};
  std::int64_t stride = 1;
};
struct MaterialMonitor {
  std::optional<Vec3> min{};
  std::optional<Vec3> max{};
  std::int64_t stride = 1;
};
struct ResonancesMonitor {
  Vec3 position{};
  std::vector<double> frequencies{};
};
struct TimeFluxMonitor {
  Vec3 min{};
  Vec3 max{};
  std::optional<std::int64_t> every{};
};
struct Monitor {
  std::string name{};
  std::variant<ProbeMonitor, TimeProbeMonitor, FluxMonitor, EmissionMonitor, FieldsMonitor,
               SnapshotsMonitor, MaterialMonitor, FarFieldMonitor, DiffractionMonitor,
               ResonancesMonitor, TimeFluxMonitor, ModeMonitor, TimePortMonitor, WireMonitor,
               TimeWireMonitor>
      type{};
};

enum class Precision : std::uint8_t { float32, float64 };

struct RunSpec {
  std::optional<std::int64_t> steps{};
  std::optional<double> time{};
  std::optional<double> decay{};
  Precision precision = Precision::float32;
  double courant = 0.99;
  bool save_fields = false;
};

struct SliceSpec {
  std::string name{};
  int normal = 2;  ///< 0, 1 or 2 for x, y or z.
  std::optional<double> position{};
};

struct FramesSpec {
  std::vector<SliceSpec> slices{};
  std::optional<std::int64_t> every{};
  std::optional<std::int64_t> volume_stride{};
  std::vector<std::string> monitors{};
  std::optional<Component> field{};  ///< What the stock picture shows.
  bool drop = false;
};

struct SceneSpec {
  std::int64_t version = 1;
  std::string description{};
  Units units{};
  std::map<std::string, double> parameters{};
  Region domain{};
  GridSpec grid{};
  Boundaries boundaries{};
  std::vector<double> frequencies{};
  std::optional<Waveform> waveform{};
  std::string background = "vacuum";
  std::map<std::string, Material> materials{};
  std::vector<Object> objects{};
  std::vector<Source> sources{};
  std::vector<Monitor> monitors{};
  FramesSpec frames{};
  RunSpec run{};
  std::vector<Port> ports{};
  std::vector<LumpedLoad> loads{};
  std::vector<Wire> wires{};
  std::vector<CircuitSpec> circuits{};
  std::vector<NetworkSpec> networks{};
  std::vector<Design> designs{};
  OptimizationSpec optimization{};
  Solver solver = Solver::fdtd;
  std::optional<Room> room{};
};

}  // namespace yeescope
