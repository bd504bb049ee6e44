#include "engine/frame_stitcher.h"

#include <fmt/format.h>

#include "engine/blank_frame.h"
#include "engine/transpose.h"

namespace yeescope {
namespace {

// Running spectra are divided by the spectrum of the whole waveform, so that they grow towards
// their final values. That of the waveform so far would start from nothing.
Recorder record_waveform(const Model& model) {
  Recorder recorder(model, 0);
  Batch batch(model);
  const Index end = std::min(model.excitation.end(), model.stop.last_step);
  for (Index step = std::max<Index>(0, model.sampling.first); step < end; step += batch.steps()) {
    batch.prepare({.end = model.stop.last_step}, step);
    recorder.add_waveform(batch);
  }
  return recorder;
}

}  // namespace

FrameStitcher::FrameStitcher(const Ensemble& ensemble, const FrameChannels& channels,
                             FrameConsumer& consumer, const CaptureRequest& request,
                             const std::filesystem::path& folder)
    : plan_(ensemble.plan),
      channels_(channels),
      consumer_(consumer),
      frame_(blank_frame(*plan_.model, channels, plan_.host_threads)),
      whole_waveform_(record_waveform(*plan_.model)),
      capture_(ensemble, request, worker_,
               [this](const Captured& captured) { publish(captured); }) {
  worker_.call([&] { consumer_.start(plan_.model->spec(), frame_, folder); });
  running_ = true;
}

FrameStitcher::~FrameStitcher() {
  if (running_) worker_.call([this] { stop_consumer(); });
}

void FrameStitcher::stop_consumer() {
  running_ = false;
  try {
    std::ranges::move(consumer_.finish(), std::back_inserter(warnings_));
  } catch (const std::exception& error) {
    warnings_.push_back(fmt::format("frames: {}", error.what()));
  }
}

void FrameStitcher::finish(Summary& summary) {
  capture_.drain();
  worker_.call([this] { stop_consumer(); });
  summary.frames = published_;
  summary.dropped_frames = capture_.dropped();
  std::ranges::move(warnings_, std::back_inserter(summary.warnings));
}

void FrameStitcher::publish(const Captured& captured) {
  if (failed_) return;
  frame_.step = captured.step;
  frame_.time = static_cast<double>(captured.step) * plan_.config.time_step;
  for (std::size_t channel = 0; channel < captured.parts[0].size(); ++channel) {
    with_precision(*plan_.model,
                   [&]<class Real>(Real /*zero*/) { stitch<Real>(captured, channel); });
  }
  try {
    consumer_.consume(frame_);
    ++published_;
  } catch (const std::exception& error) {
    failed_ = true;
    warnings_.push_back(fmt::format("frames: none after step {}: {}", captured.step, error.what()));
  }
}

template <class Real>
void FrameStitcher::stitch(const Captured& captured, std::size_t channel) {
  const Model& model = *plan_.model;
  const std::size_t monitor = channels_.monitors[channel];
  FrameChannel& target = frame_.channels[channel];
  const Index width = std::ssize(target.coordinates[0]);
  for (std::size_t shard = 0; shard < plan_.shards.size(); ++shard) {
    const auto patches = plan_.shards[shard].patches_of(monitor);
    for (const ShardPatch& part : patches) {
      const PatchView& view = part.view;
      const auto values_of = [&](std::size_t array) {
        return target.arrays[array].values.data() + Index{3} * part.x_points.begin + view.axis;
      };
      if (target.frequencies.empty()) {
        const Real* from = captured.patch<Real>(shard, channel, patches, part);
        transpose(
            view.size, width,
            [from, to = values_of(view.field), unit = model.unit_of(view.field)](
                Index n, Index source) { to[3 * n] = static_cast<float>(unit * from[source]); });
      }
      for (std::size_t f = 0; f < target.frequencies.size(); ++f) {
        const auto* from =
            captured.patch<Phasor<Real>>(shard, channel, patches, part) + f * view.points();
        const Complex scale =
            whole_waveform_.normalisation(model.monitors.list[monitor].band, f, view.field);
        const std::size_t first = 2 * (2 * f + view.field);
        transpose(view.size, width,
                  [&, re = values_of(first), im = values_of(first + 1)](Index n, Index source) {
                    const Complex value = scale * Complex(from[source].re, from[source].im);
                    re[3 * n] = static_cast<float>(value.real());
                    im[3 * n] = static_cast<float>(value.imag());
                  });
      }
    }
  }
}

}  // namespace yeescope
