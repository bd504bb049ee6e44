#include "networks/residues.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace yeescope::networks {
namespace {

// Rising, from zero to far beyond the poles, and close enough that no peak lies between.
std::vector<double> frequencies_to_watch(const Poles& poles) {
  std::vector<double> omegas{0, 1e12};
  for (int n = -50; n <= 50; ++n) omegas.push_back(std::pow(10, n / 10.0));
  for (const Complex pole : poles) {
    for (const double widths : {0.0, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0}) {
      omegas.push_back(pole.imag() - widths * pole.real());
      omegas.push_back(std::abs(pole.imag() + widths * pole.real()));
    }
  }
  std::ranges::sort(omegas);
  omegas.erase(std::ranges::unique(omegas).begin(), omegas.end());
  return omegas;
}

Poles with_roll_off(Poles poles, const GainLimit& limit) {
  if (limit.gain > 1) poles.insert(poles.end(), {{-2, 1}, {-1.2, 2.2}, {-2, 4}});
  return poles;
}

// Below the samples' rows come faint ones, which ask for no response anywhere. A model that may
// have gain needs more of them, since nothing else keeps it from having some where it likes.
fit::Columns tamed_fractions(const Samples& samples, const Poles& poles, const GainLimit& limit) {
  const double faint_weight = limit.gain > 1 ? 3e-3 : 1e-4;
  std::vector<double> others{0, 1e12};
  for (const Complex pole : poles) others.push_back(std::abs(pole));
  for (int n = 1; n <= 12 && limit.gain > 1; ++n) {
    others.insert(others.end(), {std::exp2(n / 4.0), samples.omegas.front() / std::exp2(n / 4.0)});
  }
  const double weight = faint_weight * std::sqrt(static_cast<double>(samples.omegas.size()) /
                                                 static_cast<double>(others.size()));
  fit::Columns columns = fraction_columns(poles, samples.omegas);
  const fit::Columns faint = fraction_columns(poles, others);
  for (std::size_t n = 0; n < columns.size(); ++n) {
    for (const double value : faint[n]) columns[n].push_back(weight * value);
  }
  return columns;
}

struct Peak {
  double omega = 0;
  double gain = 0;  // over its limit
};

// The summits of the gain that may pass a limit, each narrowed down by golden sections.
std::vector<Peak> peaks_of(const RationalModel& model, const std::vector<double>& omegas,
                           const GainLimit& limit) {
  constexpr double kWorthClimbing = 0.9;
  constexpr double kSection = 0.382;
  constexpr int kSections = 16;
  const auto look = [&](double omega) {
    return Peak{omega, largest_gain(model.at(omega), model.ports) / limit.at(omega)};
  };
  std::vector<Peak> seen(omegas.size());
  std::ranges::transform(omegas, seen.begin(), look);
  std::vector<Peak> peaks;
  for (std::size_t n = 0; n < seen.size(); ++n) {
    Peak near = seen[n - (n > 0 ? 1 : 0)];
    Peak far = seen[std::min(n + 1, seen.size() - 1)];
    Peak top = seen[n];
    if (top.gain < std::max({near.gain, far.gain, kWorthClimbing})) continue;
    for (int section = 0; section < kSections; ++section) {
      if (std::abs(near.omega - top.omega) > std::abs(far.omega - top.omega)) std::swap(near, far);
      const Peak next = look(std::lerp(top.omega, far.omega, kSection));
      if (next.gain > top.gain) {
        near = std::exchange(top, next);
      } else {
        far = next;
      }
    }
    if (top.gain > 1) peaks.push_back(top);
  }
  return peaks;
}

// The nearest point to `start` with cut · point ≤ limit for every cut, by Lawson and Hanson's least
// distance method. The cuts that do not hold it back are dropped.
fit::Column nearest_within(const fit::Column& start, fit::Columns& cuts, double limit) {
  fit::Columns columns = cuts;
  for (fit::Column& column : columns) column.push_back(fit::dot(column, start) - limit);
  fit::Column target(start.size() + 1);
  target.back() = 1;
  const std::vector<double> amounts = fit::solve_non_negative(columns, target);
  const fit::Column left = fit::remainder_of(target, columns, amounts);
  fit::Column point = start;
  for (std::size_t n = 0; n < point.size(); ++n) point[n] += left[n] / left.back();
  fit::Columns holding;
  for (std::size_t n = 0; n < cuts.size(); ++n) {
    if (amounts[n] > 0) holding.push_back(std::move(cuts[n]));
  }
  cuts = std::move(holding);
  return point;
}

}  // namespace

double GainLimit::at(double omega) const {
  return std::pow(gain, std::clamp((3 - std::log2(omega)) / 2, 0.0, 1.0));
}

ResidueFit::ResidueFit(const Samples& samples, Poles poles, const GainLimit& limit)
    : ports_(samples.ports),
      limit_(limit),
      poles_(with_roll_off(std::move(poles), limit)),
      basis_(tamed_fractions(samples, poles_, limit)) {
  for (fit::Column& entry : entry_columns(samples)) {
    std::ranges::copy(basis_.split(entry), std::back_inserter(best_));
  }
}

RationalModel ResidueFit::model_of(const fit::Column& parts) const {
  RationalModel model{ports_, poles_};
  const int size = order_of(poles_) + 1;
  for (auto first = parts.begin(); first != parts.end(); first += size) {
    model.amounts.push_back(basis_.solve({first, first + size}));
  }
  return model;
}

// Any S within the limit has Re uᴴ S(ω) v ≤ limit for unit u and v, which is linear in its amounts.
void ResidueFit::add_cuts(const SMatrix& s, double omega, double limit, fit::Columns& cuts) const {
  const std::vector<Complex> fractions = basis_.solve_transposed(fractions_at(poles_, omega));
  for (const auto& [out, in] : waves_that_gain(s, ports_, limit)) {
    fit::Column& cut = cuts.emplace_back();
    for (int entry = 0; entry < ports_ * ports_; ++entry) {
      const Complex factor = std::conj(out[entry / ports_]) * in[entry % ports_];
      for (const Complex fraction : fractions) cut.push_back((factor * fraction).real() / limit);
    }
  }
}

// Cutting planes close in on the optimum from outside. What is left over is scaled away.
RationalModel ResidueFit::bounded() const {
  constexpr int kMostRounds = 60;
  constexpr double kCloseEnough = 1e-4;
  constexpr double kMargin = 1e-6;
  const std::vector<double> omegas = frequencies_to_watch(poles_);
  RationalModel model = best();
  fit::Columns cuts;
  for (int round = 0;; ++round) {
    const std::vector<Peak> peaks = peaks_of(model, omegas, limit_);
    if (peaks.empty()) return model;
    const double worst = std::ranges::max(peaks, {}, &Peak::gain).gain;
    if (worst < 1 + kCloseEnough || round == kMostRounds) {
      for (fit::Column& entry : model.amounts) {
        for (double& amount : entry) amount *= (1 - kMargin) / worst;
      }
      return model;
    }
    for (const Peak& peak : peaks) {
      add_cuts(model.at(peak.omega), peak.omega, limit_.at(peak.omega), cuts);
    }
    model = model_of(nearest_within(best_, cuts, 1 - kCloseEnough));
  }
}

}  // namespace yeescope::networks
