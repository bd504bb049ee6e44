#include "engine/run_warnings.h"

#include <fmt/format.h>

#include "model/media_rules.h"
#include "scene/units.h"

namespace yeescope {
namespace {

constexpr double kWeakWaveform = 1e-4;

// The field that is left at the end, over the waveform's strength, beyond which a row is in doubt.
constexpr double kTailThatMatters = 0.03;

std::optional<double> weak_frequency(const Model& model, const Recorder& recorder, double least) {
  for (int band = 0; band < std::ssize(model.monitors.bands); ++band) {
    for (std::size_t f = 0; f < model.monitors.bands[band].size(); ++f) {
      if (recorder.strength(band, f) < least) return model.monitors.bands[band][f];
    }
  }
  return std::nullopt;
}

}  // namespace

void add_run_warnings(const Model& model, const RunState& state, Summary& summary) {
  const Recorder& recorder = state.recorder;
  const Index turn_steps = state.steps_by_turn().front();  // the summary has those of all turns
  std::vector<std::string>& warnings = summary.warnings;
  if (summary.ended_by == Ending::divergence) return;
  if (summary.ended_by == Ending::limit) {
    warnings.push_back(fmt::format(
        R"(run: not converged: the energy was {:.2g} of its peak at the limit of {} steps; )"
        R"("time" or "steps" sets another limit)",
        summary.energy_ratio, model.stop.last_step));
  }
  for (const CompiledMonitor& monitor : model.monitors.list) {
    if (std::holds_alternative<SnapshotArray>(monitor.output) && monitor.turn == 0 &&
        turn_steps < monitor.every) {
      warnings.push_back(
          fmt::format("monitors: the run ended before the first frame of \"{}\"", monitor.name));
    }
  }
  if (summary.ended_by == Ending::signal && model.turns() > 1) {
    warnings.emplace_back("run: it was stopped before every port had had its whole turn");
  }
  if (model.monitors.bands.empty() || !model.is_driven()) return;
  if (model.excitation.signal().continuous) {
    if (summary.ended_by == Ending::signal) {
      warnings.emplace_back("run: it was stopped before the periods that give the phasors ended");
    }
  } else if (model.excitation.end() >= kNever) {
    warnings.emplace_back(
        "run: a circuit's sources never end, so the spectra are of the run as it was cut off");
  } else if (turn_steps < model.excitation.end()) {
    warnings.push_back(fmt::format(
        "run: it ended before the waveform, which lasts {} steps, so the spectra are unreliable",
        model.excitation.end()));
  } else if (summary.ended_by != Ending::decay && summary.ended_by != Ending::limit &&
             summary.energy_ratio > model.stop.decay.value_or(kStillRinging)) {
    warnings.push_back(
        fmt::format("run: not converged: the energy was {:.2g} of its peak at the end, so the "
                    "spectra may ripple",
                    summary.energy_ratio));
  }
  if (mixes_frequencies(model.spec())) return;  // then nothing is divided by the waveform
  if (const auto frequency = weak_frequency(model, recorder, kWeakWaveform)) {
    warnings.push_back(
        fmt::format("waveform: it has almost nothing at {}, so the spectra there are noise",
                    show(model.spec().units, Quantity::frequency, *frequency)));
  } else if (const auto doubtful = weak_frequency(
                 model, recorder, std::sqrt(summary.energy_ratio) / kTailThatMatters);
             doubtful && summary.ended_by == Ending::decay) {
    warnings.push_back(fmt::format(
        "run.decay: the pulse is weak at {}, where what was left at the end may matter; "
        "lower the decay, or narrow the band",
        show(model.spec().units, Quantity::frequency, *doubtful)));
  }
}

}  // namespace yeescope
