#pragma once

#include <map>
#include <vector>

#include "analysis/archive.h"
#include "analysis/batch.h"
#include "analysis/power_trace.h"

namespace yeescope {

/// Turns the taps of each batch into the spectra and histories of the point monitors, and keeps the
/// spectrum of the waveform, by which every spectrum is divided.
class Recorder {
 public:
  /// It sets aside room for histories of `steps`, and allocates again only beyond that.
  Recorder(const Model& model, Index steps);

  void add(const Batch& batch);
  /// Adds to the waveform's spectrum alone.
  void add_waveform(const Batch& batch);
  void clear_spectra();
  void carry(Archive& archive);

  /// What turns a raw sum into an SI phasor. It is 0 where the waveform has had no content.
  [[nodiscard]] Complex normalisation(int band, std::size_t frequency, Field field) const;
  /// The phasor of a source of amplitude 1. It is 1 where spectra are divided by the waveform's.
  [[nodiscard]] Complex source_phasor(int band, std::size_t frequency) const;
  /// The waveform's spectrum at a frequency, over the most that it could be.
  [[nodiscard]] double strength(int band, std::size_t frequency) const;
  [[nodiscard]] Complex phasor(std::size_t monitor, std::size_t channel,
                               std::size_t frequency) const;
  /// SI values at the times 0, Δt, 2Δt, ..., or half a step later if they are lumped.
  [[nodiscard]] const std::vector<double>& history(std::size_t monitor, std::size_t channel) const {
    return tracks_[monitor][channel].history;
  }
  /// Of a `time_flux` monitor. The engine fills it, on rank 0 alone.
  [[nodiscard]] PowerTrace& power_trace(std::size_t monitor) { return powers_.at(monitor); }
  [[nodiscard]] const PowerTrace& power_trace(std::size_t monitor) const {
    return powers_.at(monitor);
  }

 private:
  struct Track {
    std::vector<Complex> sums;
    std::vector<double> history;
    double latest = 0;
  };

  void add_history(const Batch& batch, const Channel& channel, Track& track) const;

  const Model* model_;
  bool mixes_;
  std::vector<std::vector<Track>> tracks_;      ///< By monitor and channel.
  std::vector<std::vector<Complex>> waveform_;  ///< By band and frequency.
  double waveform_magnitude_ = 0;
  std::map<std::size_t, PowerTrace> powers_;
};

}  // namespace yeescope
