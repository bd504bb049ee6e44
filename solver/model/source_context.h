#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

#include "model/sources.h"
#include "model/waveform.h"

namespace yeescope {

/// What the compiler of one source reads, and what it adds to. Each type of source has an overload
/// `add_source(const Type&, SourceContext&)`, which `compile_sources` calls.
struct SourceContext {
  const SceneSpec& scene;
  const Geometry& geometry;
  const std::vector<PlacedModes>& modes;

  Interval band;  ///< The frequencies at which its currents must be true.
  double time_step;
  TimeSignal waveform;
  std::vector<std::string>& warnings;
  Sources sources{};
  Source current{};
  int number = 0;  ///< Its place among the paths of `sources`.
  std::array<std::map<SignalPhase, int>, 2> plain_signals{};  ///< By field.

  [[nodiscard]] const Grid& grid() const { return geometry.grid(); }
  [[nodiscard]] const Source& source() const { return current; }
  [[nodiscard]] std::string path() const { return sources.paths.back(); }

  /// Moves on to the next source.
  void begin(Source next, std::string its_path);

  /// The waveform itself, for a current that drives `field`, some degrees on from the source's
  /// phase.
  int plain_signal(Field field, double degrees);
  /// Adds a signal of that phase for each filter, and gives the first.
  int filtered_signals(FilterBank bank, double degrees = 0);
};

}  // namespace yeescope
