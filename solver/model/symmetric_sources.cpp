#include <fmt/format.h>

#include <complex>
#include <map>
#include <numeric>
#include <random>

#include "mesh/faces.h"
#include "model/symmetry.h"
#include "scene/constants.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

constexpr double kLopsided = 1e-4;

using SignalPhasors = std::vector<std::complex<double>>;

SignalPhasors phasors_at(const Sources& sources, double frequency, int turn) {
  SignalPhasors phasors(sources.signals.size(), 1);
  for (const FilterBank& bank : sources.filters) {
    bank.respond(frequency, std::span(phasors).subspan(bank.first, bank.count));
  }
  for (int n = 0; n < std::ssize(phasors); ++n) {
    phasors[n] *=
        sources.acts(n, turn) ? std::complex(sources.signals[n][0], sources.signals[n][1]) : 0;
  }
  return phasors;
}

// Compares currents with their mirror images through their overlap with one fixed, random field T:
//   Σ (J − mirrored J) T
// That takes time in proportion to the sources, and still sees those that only sum to a symmetry.
class MirrorTest {
 public:
  /// `parity` is 1 for the declared kind of plane, and −1 for the other.
  MirrorTest(const Grid& grid, const Sources& sources, const SignalPhasors& phasors, int normal,
             int parity)
      : grid_(grid), normal_(normal), parity_(parity) {
    std::mt19937 random(normal);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the verdict must repeat
    for (auto& component : field_) {
      for (int a = 0; a < 3; ++a) {
        for (int n = 0; n <= grid[a].cells(); ++n) {
          component[a].push_back(std::polar(1.0, 2 * kPi * std::ldexp(random(), -32)));
        }
      }
    }
    for (const Current& current : sources.currents) add(current, phasors[current.signal]);
    for (const DenseCurrent& current : sources.dense) add(current, phasors);
  }

  [[nodiscard]] bool passes() const { return std::abs(total_) <= kLopsided * std::sqrt(power_); }

  /// The first source that is neither its own image nor that of another.
  [[nodiscard]] std::optional<int> unmatched_source() const {
    std::vector<double> sorted;
    sorted.reserve(excess_.size());
    for (const auto& entry : excess_) sorted.push_back(entry.second.real());
    std::ranges::sort(sorted);
    for (const auto& [source, excess] : excess_) {
      const double margin = kLopsided * std::abs(excess);
      const auto match = std::ranges::lower_bound(sorted, -excess.real() - margin);
      const bool matched = match != sorted.end() && *match <= -excess.real() + margin;
      if (!matched && std::abs(excess) > kLopsided * std::sqrt(power_)) return source;
    }
    return std::nullopt;
  }

 private:
  // One axis's factor of T − mirrored T.
  [[nodiscard]] std::complex<double> tested(Component component, int a, int n) const {
    const Axis& axis = grid_[a];
    const Stagger stagger = stagger_of(component, a);
    const auto& field = field_[static_cast<std::size_t>(component)][a];
    const double image = a == normal_ ? parity_ * axis.parity(stagger) : 0;
    return field[n] - image * field[axis.wrap(axis.opposite(stagger, n))];
  }

  void add(const Current& current, std::complex<double> phasor) {
    std::complex<double> excess = current.amplitude * phasor;
    double power = std::norm(excess);
    for (int a = 0; a < 3; ++a) {
      const Profile& profile = current.profiles[a];
      std::complex<double> overlap;
      double squares = 0;
      for (int n = profile.first; n < profile.indices().end; ++n) {
        overlap += profile.at(n) * tested(current.component, a, n);
        squares += profile.at(n) * profile.at(n);
      }
      excess *= overlap;
      power *= squares;
    }
    count(current, excess, power);
  }

  void add(const DenseCurrent& current, const SignalPhasors& phasors) {
    std::complex<double> excess;
    double power = 0;
    for (const DensePoint& point : current.points) {
      const std::span weights = current.weights_of(point);
      std::complex<double> value = std::inner_product(
          weights.begin(), weights.end(), &phasors[point.signals.begin], std::complex<double>());
      power += std::norm(value);
      for (int a = 0; a < 3; ++a) value *= tested(current.component, a, point.index[a]);
      excess += value;
    }
    count(current, excess, power);
  }

  template <class AnyCurrent>
  void count(const AnyCurrent& current, std::complex<double> excess, double power) {
    const double unit = field_of(current.component) == kElectric ? 1 : 1 / kVacuumImpedance;
    excess_[current.source] += unit * excess;
    total_ += unit * excess;
    power_ += unit * unit * power;
  }

  const Grid& grid_;
  int normal_;
  int parity_;
  std::array<std::array<std::vector<std::complex<double>>, 3>, 6> field_;  // by component and axis
  std::map<int, std::complex<double>> excess_;                             // by source
  std::complex<double> total_;
  double power_ = 0;
};

void check_source_symmetry(const Grid& grid, const Sources& sources, double frequency, int normal,
                           int turn) {
  const SignalPhasors phasors = phasors_at(sources, frequency, turn);
  const MirrorTest declared(grid, sources, phasors, normal, 1);
  if (declared.passes()) return;
  const bool electric = grid[normal].mirror() == MirrorPlane::electric;
  if (MirrorTest(grid, sources, phasors, normal, -1).passes()) {
    throw InputError(symmetry_path(normal),
                     fmt::format(R"(the sources have the other symmetry; make this plane "{}")",
                                 electric ? "magnetic" : "electric"));
  }
  if (!sources.turns.empty()) {
    throw InputError(sources.paths[turn],
                     fmt::format("a port that is excited must be its own mirror image in {}",
                                 symmetry_path(normal)));
  }
  const auto source = declared.unmatched_source();
  throw InputError(
      source ? sources.paths[*source] : "sources",
      fmt::format("no source is its mirror image in {}; list the image too, with its current {} "
                  "the plane reversed",
                  symmetry_path(normal), electric ? "along" : "across"));
}

void keep_computed_part(const Axis& axis, Stagger stagger, Profile& profile) {
  for (int n = profile.first; n < profile.indices().end; ++n) {
    if (axis.share(stagger, n) == 0) profile.weights[n - profile.first] = 0;
  }
  while (!profile.weights.empty() && profile.weights.back() == 0) profile.weights.pop_back();
}

}  // namespace

void fold_sources(const Grid& grid, double frequency, Sources& sources) {
  for (int a = 0; a < 3; ++a) {
    for (int turn = 0; grid[a].mirror() && turn < sources.turn_count(); ++turn) {
      check_source_symmetry(grid, sources, frequency, a, turn);
    }
  }
  for (int a = 0; a < 3; ++a) {
    if (!grid[a].mirror()) continue;
    for (Current& current : sources.currents) {
      keep_computed_part(grid[a], stagger_of(current.component, a), current.profiles[a]);
    }
    std::erase_if(sources.currents,
                  [&](const Current& current) { return current.profiles[a].weights.empty(); });
    for (DenseCurrent& current : sources.dense) {
      std::erase_if(current.points, [&](const DensePoint& point) {
        return grid[a].share(stagger_of(current.component, a), point.index[a]) == 0;
      });
    }
  }
}

}  // namespace yeescope
