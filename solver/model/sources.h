#pragma once

#include <span>
#include <string>
#include <vector>

#include "mesh/geometry.h"
#include "model/launched.h"
#include "model/signals.h"

namespace yeescope {

/// Weights on consecutive stored indices of one axis.
struct Profile {
  int first = 0;
  std::vector<double> weights{};

  [[nodiscard]] IndexRange indices() const {
    return {first, first + static_cast<int>(weights.size())};
  }
  [[nodiscard]] double at(int index) const {
    return indices().contains(index) ? weights[index - first] : 0;
  }
};

/// One component of a source, on a box of edges or faces: J = amplitude · wx · wy · wz · signal.
struct Current {
  Component component{};  ///< What it drives. For H it is a magnetic current.
  int signal = 0;
  double amplitude = 0;  ///< In A/m², or V/m² if magnetic; the weights are at most 1.
  std::array<Profile, 3> profiles{};
  int source = 0;  ///< Its place among the `paths`.
};

/// One Yee value of a dense current: J = Σ weight · signal, over consecutive signals.
struct DensePoint {
  YeeIndex index{};
  IndexRange signals{};
  std::size_t weights = 0;  ///< Where its own start.
};

/// One component of a source that is not a product of profiles, such as a mode or a beam.
struct DenseCurrent {
  Component component{};
  std::vector<DensePoint> points{};  ///< Their indices are distinct, and rise.
  std::vector<double> weights{};     ///< In A/m², or V/m² if magnetic.
  int source = 0;

  [[nodiscard]] std::span<const double> weights_of(const DensePoint& point) const {
    return std::span(weights).subspan(point.weights, point.signals.size());
  }
  [[nodiscard]] std::span<const DensePoint> in_planes(IndexRange planes) const;
};

/// The part of a run in which one port is excited.
struct PortTurn {
  int port = 0;  ///< Its place among the scene's.
  IndexRange signals{};
  IndexRange launched{};
};

struct Sources {
  std::vector<Current> currents;
  std::vector<DenseCurrent> dense;
  std::vector<SignalPhase> signals;
  std::vector<FilterBank> filters;  ///< The other signals are the waveform itself.
  std::vector<Launched> launched;
  std::vector<std::string> paths;  ///< Of the sources, or else of the ports with turns.
  std::vector<PortTurn> turns;     ///< Without any, all the signals act at once.

  [[nodiscard]] int turn_count() const {
    return turns.empty() ? 1 : static_cast<int>(turns.size());
  }
  [[nodiscard]] bool acts(int signal, int turn) const {
    return turns.empty() || turns[turn].signals.contains(signal);
  }
  [[nodiscard]] std::span<const Launched> launched_in(int turn) const;
};

struct PlacedModes;

/// The currents of the whole structure, whatever its symmetry. They are true over `band`.
Sources compile_sources(const SceneSpec& scene, const Geometry& geometry,
                        const std::vector<PlacedModes>& modes, Interval band, double time_step,
                        std::vector<std::string>& warnings);

}  // namespace yeescope
