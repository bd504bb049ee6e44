#include "model/waveform.h"

#include <limits>

#include "scene/constants.h"
#include "scene/port_roles.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

constexpr double kForever = std::numeric_limits<double>::infinity();

// It is odd about its middle, so it leaves no charge behind.
TimeSignal signal_of(const GaussianWaveform& pulse, const SceneSpec& /*scene*/) {
  const double sigma = 1 / (2 * kPi * pulse.width);
  return {.value =
              [=](double time) {
                const double tau = time - 6 * sigma;
                if (std::abs(tau) > 6 * sigma) return 0.0;
                return std::sin(2 * kPi * pulse.frequency * tau) *
                       std::exp(-tau * tau / (2 * sigma * sigma));
              },
          .end = 12 * sigma,
          .frequency = std::max(pulse.frequency, pulse.width),
          .top = pulse.frequency + 6 * pulse.width};
}

TimeSignal signal_of(const RickerWaveform& pulse, const SceneSpec& /*scene*/) {
  return {.value =
              [=](double time) {
                const double periods = pulse.frequency * time - 1.5;
                const double u2 = kPi * kPi * periods * periods;
                return std::abs(periods) > 1.5 ? 0.0 : (1 - 2 * u2) * std::exp(-u2);
              },
          .end = 3 / pulse.frequency,
          .frequency = pulse.frequency,
          .top = 4.7 * pulse.frequency};
}

TimeSignal signal_of(const ContinuousWaveform& wave, const SceneSpec& scene) {
  if (!wave.frequency && scene.frequencies.size() != 1) {
    throw InputError("waveform.frequency", R"(is required unless "frequencies" has one entry)");
  }
  const double frequency = wave.frequency ? *wave.frequency : scene.frequencies[0];
  return {.value =
              [=](double time) {
                return time < 0 ? 0.0 : ramped_sine(2 * kPi * frequency * time, 0, wave.ramp);
              },
          .end = kForever,
          .frequency = frequency,
          .top = 8 * frequency,  // enough samples that the window's ends do not matter
          .continuous = wave};
}

TimeSignal signal_of(const TableWaveform& table, const SceneSpec& /*scene*/) {
  const auto& [times, values] = table;
  double peak = std::abs(values[0]);
  double net = 0;
  double gross = 0;
  for (std::size_t n = 1; n < times.size(); ++n) {
    peak = std::max(peak, std::abs(values[n]));
    net += (values[n - 1] + values[n]) * (times[n] - times[n - 1]);
    gross += (std::abs(values[n - 1]) + std::abs(values[n])) * (times[n] - times[n - 1]);
  }
  return {.value =
              [table](double time) {
                if (time < table.times.front() || time >= table.times.back()) return 0.0;
                const auto n = std::ranges::upper_bound(table.times, time) - table.times.begin();
                const double part =
                    (time - table.times[n - 1]) / (table.times[n] - table.times[n - 1]);
                return std::lerp(table.values[n - 1], table.values[n], part);
              },
          .peak = peak,
          .end = times.back(),
          .frequency = 1 / (times.back() - times.front()),
          .top = kForever,
          .leaves_charge = std::abs(net) > 1e-4 * gross};
}

}  // namespace

// The rate of change of −ramp · cos(θ − φ), so that the charge swings about zero once the ramp
// is over, rather than about a static remainder. The ramp is a quintic, smooth in two derivatives.
double ramped_sine(double angle, double phase, double ramp_periods) {
  const double length = 2 * kPi * ramp_periods;
  if (angle >= length) return std::sin(angle - phase);
  const double u = angle / length;
  const double ramp = u * u * u * (10 + u * (6 * u - 15));
  const double slope = 30 * u * u * (1 - u) * (1 - u) / length;
  return ramp * std::sin(angle - phase) - slope * std::cos(angle - phase);
}

std::optional<Interval> listed_band(const SceneSpec& scene) {
  std::optional<Interval> band;
  const auto widen = [&](const auto& holder) {
    if constexpr (requires { holder.frequencies; }) {
      for (const double f : holder.frequencies) {
        band = band ? Interval{std::min(band->low, f), std::max(band->high, f)} : Interval{f, f};
      }
    }
  };
  widen(scene);
  for (const Monitor& monitor : scene.monitors) std::visit(widen, monitor.type);
  return band;
}

TimeSignal make_time_signal(const SceneSpec& scene) {
  if (scene.waveform) {
    return std::visit([&](const auto& type) { return signal_of(type, scene); },
                      scene.waveform->type);
  }
  if (const auto band = listed_band(scene)) {
    // The band's ends keep a third of the peak. A narrow band gets a wider pulse, which is shorter.
    return signal_of(
        GaussianWaveform{band->middle(), std::max(band->size() / 3, band->middle() / 5)}, scene);
  }
  if (!excited_ports(scene).empty()) {
    throw InputError("frequencies", R"(the ports need "frequencies" or a "waveform")");
  }
  if (scene.sources.empty()) return {};
  throw InputError("frequencies", R"(the sources need "frequencies" or a "waveform")");
}

}  // namespace yeescope
