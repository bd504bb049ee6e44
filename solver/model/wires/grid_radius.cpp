#include "model/wires/grid_radius.h"

#include "model/wires/line_shares.h"
#include "scene/constants.h"

namespace yeescope {
namespace {

constexpr double kReachInSides = 6;  // beyond it, the grid and the wire agree
constexpr int kMostReach = 48;       // in indices
constexpr int kGreenMargin = 8;      // for a segment, its cell, and the spreading

Vec3 in_lengths(const Vec3& indices, const Vec3& cell) {
  return {indices[0] * cell[0], indices[1] * cell[1], indices[2] * cell[2]};
}

int reach_along(const Vec3& cell, int axis) {
  return static_cast<int>(
      std::min<double>(kMostReach, std::ceil(kReachInSides * std::ranges::max(cell) / cell[axis])));
}

// What diffusion on a row of nodes brings n nodes away: exp(−2t) Iₙ(2t).
double heat_on_row(int n, double t) {
  constexpr double kGaussianFrom = 200;
  if (t > kGaussianFrom) return std::exp(-n * n / (4 * t)) / std::sqrt(4 * kPi * t);
  return std::exp(-2 * t) * std::cyl_bessel_i(n, 2 * t);
}

Index place_in(const YeeIndex& size, const YeeIndex& at) {
  return (Index{at[0]} * size[1] + at[1]) * size[2] + at[2];
}

template <class Visit>
void for_each_place(const YeeIndex& size, const Visit& visit) {
  for (int i = 0; i < size[0]; ++i) {
    for (int j = 0; j < size[1]; ++j) {
      for (int k = 0; k < size[2]; ++k) visit(YeeIndex{i, j, k});
    }
  }
}

}  // namespace

double GridRadii::Green::between(const YeeIndex& a, const YeeIndex& b) const {
  YeeIndex apart;
  for (int n = 0; n < 3; ++n) apart[n] = std::min(std::abs(a[n] - b[n]), size[n] - 1);
  return values[place_in(size, apart)];
}

int GridRadii::Green::steps_within(const Vec3& step) const {
  double steps = kReachInSides * std::ranges::max(cell) / norm(in_lengths(step, cell));
  for (int a = 0; a < 3; ++a) steps = std::min(steps, reach_along(cell, a) / std::abs(step[a]));
  return static_cast<int>(std::clamp(steps, 1.0, 10.0 * kMostReach));
}

// G = ∫ Π heat(nₐ, t / Δₐ²) / Δₐ dt, by even steps in ln t. It is then spread at both of its ends.
GridRadii::Green GridRadii::tabulate(const Vec3& cell) {
  constexpr double kLogStep = 0.6;
  constexpr int kTimes = 64;
  Green green{cell};
  for (int a = 0; a < 3; ++a) green.size[a] = reach_along(cell, a) + kGreenMargin;
  green.values.resize(place_in(green.size, {green.size[0], 0, 0}));
  for (int n = 0; n < kTimes; ++n) {
    const double t = 1e-5 * std::pow(std::ranges::min(cell), 2) * std::exp(n * kLogStep);
    std::array<std::vector<double>, 3> heat;
    for (int a = 0; a < 3; ++a) {
      for (int m = 0; m < green.size[a]; ++m) {
        heat[a].push_back(heat_on_row(m, t / (cell[a] * cell[a])) / cell[a]);
      }
    }
    auto value = green.values.begin();
    for_each_place(green.size, [&](const YeeIndex& at) {
      *value++ += kLogStep * t * heat[0][at[0]] * heat[1][at[1]] * heat[2][at[2]];
    });
  }
  for (int end = 0; end < 2; ++end) {
    std::vector<double> spread_values;
    for_each_place(green.size, [&](const YeeIndex& at) {
      double value = (1 - 6 * kWireSpread) * green.between(at, {});
      for (int a = 0; a < 3; ++a) {
        value += kWireSpread *
                 (green.between(moved(at, a, 1), {}) + green.between(moved(at, a, -1), {}));
      }
      spread_values.push_back(value);
    });
    green.values = std::move(spread_values);
  }
  return green;
}

const GridRadii::Green& GridRadii::green_for(const Vec3& cell) {
  constexpr double kAspectStep = 0.02;
  const auto steps = [&](int a) { return std::lround(std::log(cell[a] / cell[0]) / kAspectStep); };
  const auto side = [&](int a) { return std::exp(static_cast<double>(steps(a)) * kAspectStep); };
  const auto [found, is_new] = tables_.try_emplace({steps(1), steps(2)});
  if (is_new) found->second = tabulate({1, side(1), side(2)});
  return found->second;
}

// A length ℓ in the middle of a wire of radius r and length (2m + 1) ℓ has the partial inductance
//   μℓ / 2π · ((m + 1) ln(m + 1) − m ln m + ln(2ℓ / r) − 1)
double GridRadii::for_current(const Vec3& from, const Vec3& to, const Vec3& cell) {
  const Green& green = green_for(cell);
  const Vec3 step = to - from;
  const int m = green.steps_within(step);
  EdgeShares segment;
  EdgeShares line;
  add_line(from, to, segment);
  add_line(from - m * step, to + m * step, line);
  double inductance = 0;
  for (const auto& [here, share] : segment) {
    for (const auto& [there, other] : line) {
      if (there.axis != here.axis) continue;
      inductance += share * other * std::pow(green.cell[here.axis], 2) *
                    green.between(here.index, there.index);
    }
  }
  const double length = norm(in_lengths(step, green.cell));
  return cell[0] * 2 * length *
         std::exp((m + 1) * std::log(m + 1) - m * std::log(m) - 1 - 2 * kPi * inductance / length);
}

// With a unit charge on each such length, its middle has the potential ln((2m + 1) ℓ / r) / 2πεℓ.
double GridRadii::for_charge(const Vec3& point, const Vec3& step, const Vec3& cell) {
  const Green& green = green_for(cell);
  const int m = green.steps_within(step);
  const auto own = node_shares(point);
  double potential = 0;
  for (int n = -m; n <= m; ++n) {
    for (const auto& [there, other] : node_shares(point + n * step)) {
      for (const auto& [here, share] : own) potential += share * other * green.between(here, there);
    }
  }
  const double length = norm(in_lengths(step, green.cell));
  return cell[0] * (2 * m + 1) * length * std::exp(-2 * kPi * length * potential);
}

}  // namespace yeescope
