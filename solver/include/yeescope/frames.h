// Frames: what a run shows of itself while it steps.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "yeescope/scene_spec.h"

namespace yeescope {

/// Values at a channel's points, x fastest, with the components of each point together.
struct FrameArray {
  std::string name;
  std::string unit;
  int components = 1;
  std::vector<float> values{};
};

/// Data on a rectilinear lattice, stitched across the shards.
struct FrameChannel {
  enum class Kind : std::uint8_t {
    slice,     ///< `E` and `H` on a plane: one axis has a single coordinate.
    volume,    ///< `E` and `H` on every few grid lines of the domain.
    monitor,   ///< A plane's spectra so far: `E_re_0`, `E_im_0`, `H_re_0`, ... by frequency.
    geometry,  ///< The meshed `permittivity`, `permeability`, `conductivity` and `metal`.
  };

  std::string name;
  Kind kind = Kind::slice;
  std::array<std::vector<double>, 3> coordinates{};  ///< In metres.
  std::vector<double> frequencies{};                 ///< Of a monitor, in hertz.
  /// A slice also has the arrays of the geometry, on its own points. In an optimisation, the
  /// channels have only a design's `density` and `gradient`.
  std::vector<FrameArray> arrays{};
};

struct Frame {
  std::int64_t step = 0;
  double time = 0;  ///< That of E, in seconds. H is half a step older.
  std::vector<FrameChannel> channels{};
};

/// Takes the frames of one run. Every call is made on one thread, which is not the time loop's.
class FrameConsumer {
 public:
  FrameConsumer() = default;
  virtual ~FrameConsumer() = default;
  FrameConsumer(const FrameConsumer&) = delete;
  FrameConsumer& operator=(const FrameConsumer&) = delete;

  /// Called before the first step, which waits for it; an exception ends the run there. `blank`
  /// has every channel and array of the frames to come, with the geometry and with zero fields.
  /// `folder` is the result under construction: files that are left in it stay with the result. It
  /// is empty under `measure`.
  virtual void start(const SceneSpec& scene, const Frame& blank, const std::string& folder) = 0;
  /// An exception becomes a warning of the run, which goes on without giving more frames.
  virtual void consume(const Frame& frame) = 0;
  /// Called once if `start` returned, whatever happened since. It gives warnings for the summary.
  virtual std::vector<std::string> finish() = 0;
};

}  // namespace yeescope
