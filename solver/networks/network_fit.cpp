#include "networks/network_fit.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "networks/residues.h"
#include "networks/state_space.h"
#include "networks/vector_fit.h"
#include "scene/constants.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

using networks::Samples;
using Points = std::span<const TouchstoneData::Point>;

constexpr double kMostMeasuredGain = 1.05;
// A transistor's gain rises below its data, so its model may have this many times as much.
constexpr double kHeadroom = 4;

// Those that matter, and as far to each side as the usual pulse reaches.
Points points_to_fit(const TouchstoneData& data, const NetworkRequest& request) {
  constexpr double kRounding = 1e-6;
  constexpr int kSpare = 8;
  const Points all = data.points;
  const auto [low, high] = std::pair(request.low, request.high);
  if (high > 0 && (all.front().frequency > low * (1 + kRounding) ||
                   all.back().frequency < high * (1 - kRounding))) {
    throw InputError(request.path + ".file",
                     fmt::format("its data run from {:g} to {:g} Hz, and the scene's frequencies "
                                 "from {:g} to {:g} Hz",
                                 all.front().frequency, all.back().frequency, low, high));
  }
  const auto place = [&](double f) {
    return std::ranges::lower_bound(all, f, {}, &TouchstoneData::Point::frequency) - all.begin();
  };
  const double reach = std::max(high - low, 0.3 * (low + high));
  const double carried = 0.25 / request.time_step;
  const auto first = std::max(0L, std::min(place((low + high) / 2 - reach), place(low) - kSpare));
  const auto last = std::min(
      place(carried),
      high > 0 ? std::max(place((low + high) / 2 + reach), place(high) + kSpare) : std::ssize(all));
  if (last > first && all[last - 1].frequency > 0) return all.subspan(first, last - first);
  throw InputError(request.path + ".file", "it has no data at frequencies that this grid carries");
}

// The trapezoidal rule answers at f as the model does at this, so the model is fitted there.
double warped(double frequency, double time_step) {
  return 2 / time_step * std::tan(kPi * frequency * time_step);
}

Samples samples_of(Points points, const std::vector<double>& reference, double time_step) {
  Samples samples{static_cast<int>(reference.size())};
  for (const TouchstoneData::Point& point : points) {
    samples.omegas.push_back(warped(point.frequency, time_step) /
                             warped(points.back().frequency, time_step));
    samples.values.push_back(renormalised(point.s, point.reference, reference));
  }
  return samples;
}

Samples thinned(const Samples& samples, int order) {
  const std::size_t stride = 1 + samples.omegas.size() / std::max(800, 8 * order);
  Samples kept{samples.ports};
  for (std::size_t n = 0; n < samples.omegas.size(); n += stride) {
    kept.omegas.push_back(samples.omegas[n]);
    kept.values.push_back(samples.values[n]);
  }
  return kept;
}

// A pole turns a phase by half a turn at the most, so a delay needs that many.
int poles_for_delay(const Samples& samples) {
  constexpr double kStrong = 0.1;
  double most = 0;
  for (std::size_t entry = 0; entry < samples.values[0].size(); ++entry) {
    double lag = 0;
    for (std::size_t n = 1; n < samples.values.size(); ++n) {
      const auto turn = samples.values[n][entry] * std::conj(samples.values[n - 1][entry]);
      if (std::abs(turn) > kStrong * kStrong) lag -= std::arg(turn);
    }
    most = std::max(most, lag);
  }
  return static_cast<int>(most / kPi);
}

struct Trial {
  networks::RationalModel model;
  double rms = 0;
  double worst = 0;

  Trial(networks::RationalModel fitted, const Samples& samples) : model(std::move(fitted)) {
    for (std::size_t n = 0; n < samples.omegas.size(); ++n) {
      const SMatrix s = model.at(samples.omegas[n]);
      for (std::size_t entry = 0; entry < s.size(); ++entry) {
        const double error = std::abs(s[entry] - samples.values[n][entry]);
        rms += error * error;
        worst = std::max(worst, error);
      }
    }
    rms = std::sqrt(rms / static_cast<double>(samples.omegas.size())) / samples.ports;
  }
};

// It raises the order until the error is small, or until more poles only follow the noise.
Trial fit_within(const Samples& samples, const networks::GainLimit& limit,
                 const NetworkRequest& request) {
  constexpr int kPatience = 4;
  constexpr double kWorthThePoles = 0.8;
  int order = poles_for_delay(samples);
  // With a pole for each point, it would follow any noise.
  const auto points = static_cast<int>(samples.omegas.size());
  const int most = std::min({kMostNetworkPoles, points, std::max(points / 2, 2 * order + 12)});
  if (order > kMostNetworkPoles) {
    throw InputError(
        request.path,
        fmt::format("its delay needs over {} poles across these frequencies; narrow them",
                    kMostNetworkPoles));
  }
  const double usable = 0.1 * std::max(1.0, limit.gain / kHeadroom);
  std::optional<Trial> best;
  for (int idle = 0; idle < kPatience; order += std::max(2, order / 8 * 2)) {
    order = std::min(order, most);
    const networks::ResidueFit fit(samples, find_poles(thinned(samples, order), order), limit);
    const double goal = best ? kWorthThePoles * best->rms : std::numeric_limits<double>::infinity();
    // While the fit is of no use, it cannot be following noise.
    if (best && best->rms < usable) ++idle;
    // Bounding it takes longer, and only adds to its error.
    if (Trial(fit.best(), samples).rms < goal) {
      if (Trial trial(fit.bounded(), samples); trial.rms < goal) {
        best = std::move(trial);
        idle = 0;
      }
    }
    if (order == most || (best && best->rms <= request.tolerance)) break;
  }
  if (best && best->rms <= usable) return *best;
  throw InputError(request.path,
                   fmt::format("no stable model of up to {} poles comes within {:g} of its data, "
                               "which may be too sparse, too noisy or not causal",
                               most, usable));
}

}  // namespace

NetworkFit fit_network(const TouchstoneData& data, const NetworkRequest& request) {
  const Points points = points_to_fit(data, request);
  std::vector<double> reference;
  for (const auto ohms : points[points.size() / 2].reference) reference.push_back(std::abs(ohms));
  const Samples samples = samples_of(points, reference, request.time_step);
  std::vector<double> gains;
  gains.reserve(points.size());
  for (const SMatrix& s : samples.values) gains.push_back(largest_gain(s, data.ports));
  const auto gain = std::ranges::max_element(gains);
  const std::string gains_by = fmt::format("its data multiply a wave by up to {:.5g}, at {:g} Hz",
                                           *gain, points[gain - gains.begin()].frequency);
  const bool passive = *gain <= kMostMeasuredGain;
  if (!passive && !request.allow_active) {
    throw InputError(request.path, gains_by + R"(; "allow_active" takes a network with gain)");
  }
  const Trial trial = fit_within(samples, {passive ? 1 : kHeadroom * *gain}, request);
  const double unit = warped(points.back().frequency, request.time_step);
  NetworkFit fit{step_model(trial.model, reference, request.time_step * unit, request.time_step),
                 networks::order_of(trial.model.poles),
                 points.front().frequency,
                 points.back().frequency,
                 trial.rms,
                 trial.worst,
                 passive};
  if (constexpr double kPrintedDigits = 1e-5; passive && *gain > 1 + kPrintedDigits) {
    fit.warnings.push_back(fmt::format("{}: {}, and were made passive", request.path, gains_by));
  }
  if (trial.rms > request.tolerance) {
    fit.warnings.push_back(fmt::format(
        "{}: its model of {} poles is {:.2g} off its data in S, and {:.2g} at the worst",
        request.path, fit.poles, trial.rms, trial.worst));
  }
  return fit;
}

}  // namespace yeescope
