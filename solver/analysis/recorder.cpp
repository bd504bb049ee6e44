#include "analysis/recorder.h"

#include <fmt/format.h>

#include "analysis/spectra.h"

namespace yeescope {
namespace {

Complex value_of(const Batch& batch, const Channel& channel, int step) {
  Complex value;
  for (const auto& [tap, weight] : channel.taps) value += weight * batch.tap(step, tap);
  return value;
}

void add_sample(Complex value, std::span<const Complex> phases, std::vector<Complex>& sums) {
  for (std::size_t f = 0; f < sums.size(); ++f) sums[f] += value * phases[f];
}

}  // namespace

Recorder::Recorder(const Model& model, Index steps)
    : model_(&model), mixes_(mixes_frequencies(model.spec())) {
  for (const auto& band : model.monitors.bands) waveform_.emplace_back(band.size());
  for (const CompiledMonitor& monitor : model.monitors.list) {
    if (std::holds_alternative<TimeFluxTable>(monitor.output)) {
      powers_.try_emplace(tracks_.size(), model, tracks_.size(), steps);
    }
    for (Track& track : tracks_.emplace_back(monitor.channels.size())) {
      if (monitor.band < 0) {
        track.history.reserve(steps);
      } else {
        track.sums.resize(model.monitors.bands[monitor.band].size());
      }
    }
  }
}

void Recorder::add_waveform(const Batch& batch) {
  const std::vector<int>& samples = batch.samples();
  for (std::size_t s = 0; s < samples.size(); ++s) {
    const Complex wave = model_->wave_of(batch.waves(samples[s]));
    // A current flows between two values of E, at the time of H.
    for (int band = 0; band < std::ssize(waveform_); ++band) {
      add_sample(wave, batch.phases(s, band, kMagnetic), waveform_[band]);
    }
    waveform_magnitude_ += std::abs(wave * batch.phases(s, 0, kMagnetic)[0]);
  }
}

void Recorder::add(const Batch& batch) {
  if (batch.turn() == 0) add_waveform(batch);
  const std::vector<int>& samples = batch.samples();
  for (std::size_t m = 0; m < tracks_.size(); ++m) {
    const CompiledMonitor& monitor = model_->monitors.list[m];
    for (std::size_t c = 0; monitor.turn == batch.turn() && c < monitor.channels.size(); ++c) {
      const Channel& channel = monitor.channels[c];
      if (monitor.band < 0) {
        add_history(batch, channel, tracks_[m][c]);
        continue;
      }
      for (std::size_t s = 0; s < samples.size(); ++s) {
        add_sample(value_of(batch, channel, samples[s]),
                   batch.phases(s, monitor.band, field_of(channel.component)), tracks_[m][c].sums);
      }
    }
  }
}

void Recorder::clear_spectra() {
  for (auto& sums : waveform_) std::ranges::fill(sums, 0.0);
  waveform_magnitude_ = 0;
  for (auto& tracks : tracks_) {
    for (Track& track : tracks) std::ranges::fill(track.sums, 0.0);
  }
}

void Recorder::carry(Archive& archive) {
  archive.carry_number("waveform.magnitude", waveform_magnitude_);
  for (auto& [monitor, trace] : powers_) trace.carry(archive);
  for (std::size_t band = 0; band < waveform_.size(); ++band) {
    archive.carry(fmt::format("waveform.{}", band), waveform_[band]);
  }
  for (std::size_t m = 0; m < tracks_.size(); ++m) {
    for (std::size_t c = 0; c < tracks_[m].size(); ++c) {
      Track& track = tracks_[m][c];
      if (!track.sums.empty()) {
        archive.carry(fmt::format("sums.{}.{}", m, c), track.sums);
        continue;
      }
      archive.carry_list(fmt::format("history.{}.{}", m, c), track.history);
      archive.carry_number(fmt::format("latest.{}.{}", m, c), track.latest);
    }
  }
}

// Step n gives H(n + ½) and E(n + 1), and so completes the row at time n.
void Recorder::add_history(const Batch& batch, const Channel& channel, Track& track) const {
  const Field field = field_of(channel.component);
  for (int step = 0; step < batch.steps(); ++step) {
    if (channel.is_lumped) {
      track.history.push_back(value_of(batch, channel, step).real());
      continue;
    }
    const double value = model_->unit_of(field) * value_of(batch, channel, step).real();
    track.history.push_back(field == kElectric ? track.latest : (track.latest + value) / 2);
    track.latest = value;
  }
}

Complex Recorder::normalisation(int band, std::size_t frequency, Field field) const {
  if (mixes_) {
    return model_->unit_of(field) * fourier_scale(*model_, model_->monitors.bands[band][frequency]);
  }
  const Complex waveform = waveform_[band][frequency];
  return waveform == 0.0 ? 0 : model_->unit_of(field) / waveform;
}

Complex Recorder::source_phasor(int band, std::size_t frequency) const {
  if (!mixes_) return 1;
  return waveform_[band][frequency] *
         fourier_scale(*model_, model_->monitors.bands[band][frequency]);
}

double Recorder::strength(int band, std::size_t frequency) const {
  return waveform_magnitude_ > 0 ? std::abs(waveform_[band][frequency]) / waveform_magnitude_ : 0;
}

Complex Recorder::phasor(std::size_t monitor, std::size_t channel, std::size_t frequency) const {
  const CompiledMonitor& compiled = model_->monitors.list[monitor];
  const Field field = field_of(compiled.channels[channel].component);
  const Complex value =
      tracks_[monitor][channel].sums[frequency] * normalisation(compiled.band, frequency, field);
  return compiled.channels[channel].is_lumped ? value / model_->unit_of(field) : value;
}

}  // namespace yeescope
