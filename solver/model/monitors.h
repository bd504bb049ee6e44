// Monitors as samples on global Yee indices.
#pragma once

#include <complex>
#include <string>
#include <variant>
#include <vector>

#include "mesh/geometry.h"
#include "model/patch.h"
#include "model/radiation/outputs.h"
#include "model/waveform.h"

namespace yeescope {

/// One Yee value, recorded at every step.
struct TapPoint {
  Component component{};
  YeeIndex index{};
  int group = -1;  ///< If there is one, it is that lumped group's `slot`, kept with its anchor.
  int slot = 0;

  auto operator<=>(const TapPoint&) const = default;
};

struct WeightedTap {
  int tap = 0;
  std::complex<double> weight;
};

/// One component at one point.
struct Channel {
  Component component{};
  std::vector<WeightedTap> taps{};
  bool is_lumped = false;  ///< Then it is in SI units, and has only its times from the component.
};

struct ProbeTable {};
struct TimeTable {};
struct EmissionTable {
  Source dipole;
  Material medium;
};
/// The power between one plane of an E patch and one of an H patch.
struct FluxTerm {
  int electric = 0;  ///< The E patch; the H patch follows it.
  int normal = 0;
  std::array<int, 2> planes{};
  double weight = 0;
};
struct FluxTable {
  std::vector<FluxTerm> terms{};
  /// For each pair of patches, the width in the monitor of each point along each tangent axis.
  std::vector<std::array<std::vector<double>, 3>> widths{};
};
struct TimeFluxTable {
  FluxTable surface{};
};
struct ResonanceTable {
  Interval band{};
};
/// Its plane is among the model's `modes`.
struct ModeTable {
  int count = 0;
};
/// It has a gap's V and I as channels, or a mode's patches. The tables of all ports are made
/// together.
struct PortTable {
  int port = 0;
};
/// A column, or a pair of them, for each channel.
struct ReadingTable {
  struct Heading {
    std::string name;
    std::string unit;
  };
  std::vector<Heading> headings{};
};
/// Its channels are the current and the charge of each of the wire's places.
struct WireTable {
  std::size_t wire = 0;
};
struct PhasorArray {};
struct SnapshotArray {};
struct MaterialArray {};
/// Feeds a channel of the frames, and leaves nothing in the result.
struct FrameView {
  bool is_slice = false;
};
/// The E that the designs' densities act on, for their gradient. Without a band it is put on a
/// tape.
struct DesignView {
  std::vector<int> designs{};  ///< Of each patch.
};

struct CompiledMonitor {
  std::string name;
  std::variant<ProbeTable, TimeTable, EmissionTable, FluxTable, PhasorArray, SnapshotArray,
               MaterialArray, FrameView, FarFieldTable, DiffractionTable, ResonanceTable,
               TimeFluxTable, ModeTable, PortTable, ReadingTable, WireTable, DesignView>
      output{};
  int band = -1;    ///< Its list of frequencies, if it has spectra.
  Index every = 0;  ///< The steps between its samples, if it keeps its patches' values in time.
  std::vector<Channel> channels{};
  std::vector<Patch> patches{};
  std::string path{};
  int turn = 0;  ///< Each turn has its own copy of a monitor. A frame's view serves them all.
};

struct Monitors {
  std::vector<CompiledMonitor> list;       ///< It starts with the scene's own, for the first turn.
  std::vector<TapPoint> taps;              ///< Distinct.
  std::vector<std::vector<double>> bands;  ///< Distinct.
  std::optional<int> port_band;            ///< That of the ports' tables, if there are any.
};

/// The place in the list of the monitor of a port.
std::size_t port_monitor(const Monitors& monitors, int turn, int port, int band);

struct Model;

/// What a monitor's array or surface is called in a result. Tables share a name between turns.
std::string stored_name_of(const Model& model, const CompiledMonitor& monitor);

/// The model must have its sources, its stop rule and its lumped parts. It is given any warnings.
Monitors compile_monitors(Model& model, Index default_every);

}  // namespace yeescope
