#pragma once

#include <functional>
#include <string>
#include <vector>

#include "circuits/circuit.h"
#include "mesh/geometry.h"
#include "model/adjoint/adjoint_model.h"
#include "model/excitation.h"
#include "model/frame_channels.h"
#include "model/guided/placed_modes.h"
#include "model/lumped/lumped.h"
#include "model/monitors.h"
#include "model/signal_tables.h"
#include "model/sources.h"
#include "model/timing.h"
#include "yeescope/material_fit.h"

namespace yeescope {

struct ModelOptions {
  /// With two, the fields are complex: set 0 is the real part, and set 1 the imaginary.
  int field_sets = 1;
  bool frames = false;
  /// Mode planes with more cells are left unsolved, and the model then cannot be run.
  Index most_mode_cells = kMaxModePlaneCells;
  bool gradients = false;
  /// It may refuse the grid, before anything is laid on its planes.
  std::function<void(const Grid&)> check_grid{};
};

/// A scene on global Yee indices. It knows nothing of shards or devices, and holds nothing the size
/// of the volume.
struct Model {
  explicit Model(Scene source, const ModelOptions& options = {});
  /// Its parts point at each other.
  Model(const Model&) = delete;
  Model& operator=(const Model&) = delete;

  /// The scene as it is solved, with plain poles for the materials that are given by data.
  [[nodiscard]] const SceneSpec& spec() const { return resolved; }
  [[nodiscard]] const Grid& grid() const { return geometry.grid(); }
  /// The SI value of a stored 1.
  [[nodiscard]] double unit_of(Field field) const;
  /// What a current of signal 1, in A/m² or V/m², adds to the curl of the field that it drives.
  [[nodiscard]] double drive_of(Component component, double current) const;
  /// The waveform that drives the fields, which is complex if they are.
  [[nodiscard]] std::complex<double> wave_of(const std::array<double, 2>& waves) const;
  /// After the sources' own signals comes one that is always 1.
  [[nodiscard]] int unit_signal() const { return static_cast<int>(sources.signals.size()); }
  /// After that come the adjoint's.
  [[nodiscard]] int signal_count() const {
    return unit_signal() + 1 + (adjoint ? adjoint->signal_count() : 0);
  }
  [[nodiscard]] double signal_value(int signal, const Moment& moment) const;
  [[nodiscard]] int turns() const { return sources.turn_count(); }
  [[nodiscard]] bool is_driven() const;
  /// The joules in the whole structure for a 1 in the sum of the planes' energies.
  [[nodiscard]] double energy_unit() const;

  Scene scene;
  int field_sets;
  std::vector<std::string> warnings;
  SceneSpec resolved;
  std::vector<Circuit> circuits;
  std::vector<MaterialFit> material_fits;
  Interval band;  ///< The frequencies of interest; zero if the scene names none.
  Geometry geometry;
  std::array<std::array<double, 2>, 3> face_index{};  ///< What each absorbing layer is matched to.
  TimeStep time_step;
  std::vector<PlacedModes> modes;
  Sources sources;
  Excitation excitation;
  SignalTables signals;
  Lumped lumped;
  Monitors monitors;
  std::optional<FrameChannels> frames;
  StopRule stop;
  Sampling sampling;
  /// Fields are stored in this many V/m. It is a power of two that keeps them near 1, so that
  /// float32 serves nanometres as well as kilometres.
  double field_unit = 1;
  std::optional<AdjointModel> adjoint;
};

/// Calls `work` with a zero of the type in which the model's fields are kept.
template <class Work>
auto with_precision(const Model& model, const Work& work) {
  return model.spec().run.precision == Precision::float32 ? work(0.0F) : work(0.0);
}

inline int value_bytes(const Model& model) {
  return with_precision(model, [](auto zero) { return int{sizeof zero}; });
}

}  // namespace yeescope
