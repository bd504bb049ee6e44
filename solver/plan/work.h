// The cost model's vocabulary: the kinds of work in a step, and what each costs on a device.
//
// A new feature's cost is one more kind here, its row in work.cpp, its amount in feature_work.cpp,
// and a scene that has much of it in bench/calibration_scenes.cpp.
#pragma once

#include <array>
#include <cstdint>

#include "yeescope/machine.h"

namespace yeescope {

enum class Work : std::uint8_t {
  split,        ///< Bytes of fields that two passes move.
  fused,        ///< Bytes of fields that a fused sweep moves.
  cached,       ///< Bytes of either, while the run stays in the last cache.
  arithmetic,   ///< Bytes that a CPU works through, wherever they come from.
  tiles,        ///< Planes through which one multiprocessor marches its fused tiles.
  layer_tiles,  ///< Those of them that touch an absorbing layer, once for each step.
  pole_tiles,   ///< Those of them in sweeps with the code for poles.
  second_step,  ///< Those of them in sweeps of two steps.
  layers,       ///< Bytes of the x and y layers' memory.
  z_layers,     ///< Bytes of the z layers' memory, which every row has.
  filled,       ///< Bytes of coefficients that segments of one material load from the cache.
  cut,          ///< Bytes of coefficients of segments that an interface cuts.
  poles,        ///< Bytes of the state of poles.
  coupled,      ///< Bytes that the passes of tensors, modulation and nonlinearity move.
  solving,      ///< Bytes that they read from the cache while solving for E.
  seam_rows,    ///< Rows whose ends are visited for a Bloch seam across z.
  sources,      ///< Cells that a source drives.
  samples,      ///< Points that monitors interpolate.
  sample_rows,  ///< Rows along z in which they lie, each a separate visit to memory.
  spectra,      ///< Bytes of running spectra.
  energy,       ///< Bytes that the looks at the energy read, idle processors included.
  downloads,    ///< Bytes of snapshots and frames.
  launches,     ///< Kernels, each of which starts and drains.
  exchanges,    ///< Halo exchanges, for which streams wait on each other.
  calls,        ///< Calls with which the host queues work.
  batches,      ///< Meetings of the host and a shard.
  probes,       ///< Products that the host adds up for point monitors.
  writing,      ///< Bytes of snapshots that the host writes.
};
inline constexpr std::size_t kWorkKinds = static_cast<std::size_t>(Work::writing) + 1;

/// Who does a kind of work. The first three run side by side, and then wait for the last.
enum class Lane : std::uint8_t { device, queueing, writer, between_batches };

/// A number for each kind of work: its amount in one step, or its seconds.
class Tally {
 public:
  double& operator[](Work work) { return values_[static_cast<std::size_t>(work)]; }
  double operator[](Work work) const { return values_[static_cast<std::size_t>(work)]; }
  Tally& operator+=(const Tally& more);
  [[nodiscard]] double sum(Lane lane) const;

 private:
  std::array<double, kWorkKinds> values_{};
};

const char* name_of(Work work);
Lane lane_of(Work work);
/// Whether a faster device would do it sooner.
bool scales_with_device(Work work);
std::array<Work, kWorkKinds> all_work();

/// In bytes a second, nominal.
double memory_bandwidth(const DeviceInfo& device);

/// The seconds of one unit of each kind: nominal, times the factors of the device's calibration.
Tally prices_on(const DeviceInfo& device);
Tally seconds_of(const Tally& amounts, const Tally& prices);
/// The time that all this takes, given that lanes run side by side.
double elapsed(const Tally& seconds);

}  // namespace yeescope
