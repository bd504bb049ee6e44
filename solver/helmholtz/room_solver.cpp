#include "helmholtz/room_solver.h"

#include <fmt/format.h>

#include <limits>
#include <utility>

#include "plan/stopwatch.h"
#include "scene/constants.h"
#include "scene/units.h"

namespace yeescope::helmholtz {
namespace {

constexpr std::size_t kTestPoints = 50;
constexpr double kNotANumber = std::numeric_limits<double>::quiet_NaN();

// G = exp(ikr) / 4πr
Complex free_field(double k, const Point& source, const Point& point) {
  const double r = length(point - source);
  return std::polar(1 / (4 * kPi * r), k * r);
}

// ∂G/∂n − ikβG, times a sign
Values wall_data(const Enclosure& room, double k, const Point& source, double sign) {
  Values data;
  for (const auto& [position, normal] : room.wall.nodes()) {
    const Point d = position - source;
    const double r = length(d);
    const Complex slope = Complex(-1 / r, k) * inner(normal, d) / r;
    data.push_back(sign * (slope - Complex(0, k * room.spec.admittance)) *
                   free_field(k, source, position));
  }
  return data;
}

// They follow an additive sequence through the wall's box, and so come near the wall too.
void add_test_points(const Wall& wall, std::vector<Target>& points) {
  constexpr Point kSteps{0.8191725133961645, 0.6710436067037893, 0.5497004779019703};
  constexpr int kMostTries = 100'000;
  const std::size_t end = points.size() + kTestPoints;
  for (int n = 1; n < kMostTries && points.size() < end; ++n) {
    Point point;
    for (int a = 0; a < 3; ++a) {
      point[a] = wall.radii()[a] * (2 * std::fmod(0.5 + n * kSteps[a], 1) - 1);
    }
    if (wall.depth_of(point).inside()) {
      points.push_back({point});
    }
  }
}

/// A relative error in the 2-norm.
class Mismatch {
 public:
  void add(Complex found, Complex exact, double weight) {
    error_ += weight * std::norm(found - exact);
    size_ += weight * std::norm(exact);
  }
  [[nodiscard]] double value() const { return std::sqrt(error_ / size_); }

 private:
  double error_ = 0;
  double size_ = 0;
};

class RoomSolver {
 public:
  RoomSolver(const PlanData& plan, Job& job, const RunOptions& options)
      : plan_(plan),
        room_(plan.room->room),
        options_(options),
        layers_(plan, job, options.resources) {
    list_points();
    summary_.setup_seconds = plan.seconds + watch_.seconds();
  }

  RoomSolution solve() && {
    std::vector<RoomField> fields;
    for (const double frequency : room_.scene.spec().frequencies) {
      std::optional<RoomField> field = solve_at(frequency);
      if (!field) break;
      fields.push_back(std::move(*field));
      if (summary_.ended_by != Ending::decay) break;
    }
    conclude(fields);
    return {std::move(fields), std::move(summary_)};
  }

 private:
  // The source comes first, then the monitors' points that are inside, then the self-test's.
  void list_points() {
    std::vector<Point> all;
    for (const RoomMonitor& monitor : room_.monitors) {
      for (Index n = 0; n < monitor.size(); ++n) {
        all.push_back(room_.wall.from_metres(monitor.point(n)));
      }
    }
    is_inside_.resize(all.size());
#pragma omp parallel for num_threads(plan_.host_threads) schedule(dynamic, 256)
    for (std::size_t n = 0; n < all.size(); ++n) {
      const bool on_source = length(all[n] - room_.source) < 1e-12;
      is_inside_[n] = !on_source && room_.wall.depth_of(all[n]).inside() ? 1 : 0;
    }
    points_ = {{room_.source}};
    for (std::size_t n = 0; n < all.size(); ++n) {
      if (is_inside_[n] != 0) points_.push_back({all[n]});
    }
    first_test_point_ = points_.size();
    if (room_.spec.self_test) add_test_points(room_.wall, points_);
  }

  bool report(double residual) {
    ++summary_.steps;
    const double seconds = watch_.seconds();
    const auto steps = static_cast<double>(summary_.steps);
    const double left = std::max(0.0, static_cast<double>(plan_.config.expected_steps) - steps);
    const bool go_on = !options_.on_progress ||
                       options_.on_progress({summary_.steps, residual,
                                             static_cast<double>(summary_.cells) * steps / seconds,
                                             seconds, left * seconds / steps});
    return !layers_.carrier().any_of(!go_on);
  }

  GmresSolution solve_for(const Values& data, double frequency) {
    const Stopwatch watch;
    const auto apply = [&](const Values& sigma) {
      const Stopwatch product;
      Values result = layers_.apply(sigma);
      product_seconds_ += product.seconds();
      ++products_;
      return result;
    };
    const Room& spec = room_.spec;
    GmresSolution found = gmres(apply, data,
                                {spec.tolerance, spec.most_iterations, kRestart, plan_.host_threads,
                                 std::bind_front(&RoomSolver::report, this)});
    summary_.stepping_seconds += watch.seconds();
    if (found.stopped) {
      summary_.ended_by = Ending::signal;
    } else if (!(found.residual <= spec.tolerance)) {
      summary_.ended_by = Ending::divergence;
      summary_.divergence = fmt::format(
          R"(GMRES did not converge at {}: its residual was {:.2g} after {} iterations, and "tolerance" is {:g}; raise "most_iterations")",
          show(room_.scene.spec().units, Quantity::frequency, frequency), found.residual,
          found.iterations, spec.tolerance);
    }
    return found;
  }

  std::optional<RoomField> solve_at(double frequency) {
    const double k = room_.wavenumber(frequency);
    const Stopwatch setting_up;
    layers_.prepare(k);
    summary_.setup_seconds += setting_up.seconds();
    const GmresSolution found = solve_for(wall_data(room_, k, room_.source, -1), frequency);
    if (found.stopped) return std::nullopt;
    std::vector<WallDensity> densities{layers_.smoothed(found.x)};
    if (room_.spec.self_test && summary_.ended_by == Ending::decay) {
      const GmresSolution known = solve_for(wall_data(room_, k, outside(), 1), frequency);
      if (!known.stopped) densities.push_back(layers_.smoothed(known.x));
    }
    const Stopwatch evaluating;
    std::vector<Values> on_wall = layers_.potential_on_wall(densities);
    const std::vector<Values> within = layers_.potential_at(points_, densities);
    RoomField field{frequency, found.iterations, found.residual};
    add_source(k, on_wall[0], within[0], field);
    if (densities.size() > 1) field.errors = test_errors(k, on_wall[1], within[1]);
    summary_.output_seconds += evaluating.seconds();
    return field;
  }

  // u = G + v. The source gives off k / 4π + Im v(x₀), and the wall takes kβ ∮ |u|² dS.
  void add_source(double k, const Values& on_wall, const Values& within, RoomField& field) const {
    const Wall& wall = room_.wall;
    const double per_metre = 1 / wall.unit();
    for (std::size_t n = 0; n < on_wall.size(); ++n) {
      const Complex u = on_wall[n] + free_field(k, room_.source, wall.nodes()[n].position);
      field.absorbed += per_metre * k * room_.spec.admittance * wall.areas()[n] * std::norm(u);
      field.on_wall.push_back(per_metre * u);
    }
    field.radiated = per_metre * (k / (4 * kPi) + within[0].imag());
    field.at_monitors.assign(is_inside_.size(), {kNotANumber, kNotANumber});
    for (std::size_t n = 0, point = 1; n < is_inside_.size(); ++n) {
      if (is_inside_[n] == 0) continue;
      field.at_monitors[n] =
          per_metre * (within[point] + free_field(k, room_.source, points_[point].position));
      ++point;
    }
  }

  [[nodiscard]] Point outside() const {
    const Point& radii = room_.wall.radii();
    return {radii[0] + std::ranges::max(radii), 0.7 * radii[1], 0.4 * radii[2]};
  }

  [[nodiscard]] std::array<double, 2> test_errors(double k, const Values& on_wall,
                                                  const Values& within) const {
    std::array<Mismatch, 2> errors;
    for (std::size_t n = 0; n < on_wall.size(); ++n) {
      errors[0].add(on_wall[n], free_field(k, outside(), room_.wall.nodes()[n].position),
                    room_.wall.areas()[n]);
    }
    for (std::size_t n = first_test_point_; n < points_.size(); ++n) {
      errors[1].add(within[n], free_field(k, outside(), points_[n].position), 1);
    }
    return {errors[0].value(), errors[1].value()};
  }

  void warn_of_empty_monitors() {
    auto first = is_inside_.begin();
    for (std::size_t n = 0; n < room_.monitors.size(); ++n) {
      const auto end = first + room_.monitors[n].size();
      if (std::count(std::exchange(first, end), end, 1) > 0) continue;
      summary_.warnings.push_back(
          fmt::format("monitors[{}]: none of its points is inside the wall", n));
    }
  }

  void conclude(const std::vector<RoomField>& fields) {
    constexpr double kDoubtful = 1e-2;
    RoomSummary worst{.energy_balance = fields.empty() ? kNotANumber : 0,
                      .product_seconds = product_seconds_ / static_cast<double>(products_)};
    for (const RoomField& field : fields) {
      summary_.energy_ratio = std::max(field.residual, summary_.energy_ratio);
      worst.energy_balance = std::max(field.energy_balance(), worst.energy_balance);
      if (!field.errors) continue;
      worst.wall_error = std::max((*field.errors)[0], worst.wall_error.value_or(0));
      worst.interior_error = std::max((*field.errors)[1], worst.interior_error.value_or(0));
    }
    summary_.room = worst;
    summary_.memory = layers_.memory_in_use();
    summary_.warnings = plan_.config.warnings;
    warn_of_empty_monitors();
    const double error = std::max(worst.energy_balance, worst.wall_error.value_or(0));
    if (summary_.ended_by != Ending::divergence && error > kDoubtful) {
      summary_.warnings.push_back(fmt::format(
          R"(room: the energy balance or the self-test is off by {:.2g}; raise "patches" or "order")",
          error));
    }
    const std::size_t wanted = room_.scene.spec().frequencies.size();
    if (fields.size() == wanted) return;
    summary_.warnings.push_back(
        fmt::format("frequencies: only the first {} of {} were solved", fields.size(), wanted));
  }

  const PlanData& plan_;
  const Enclosure& room_;
  const RunOptions& options_;
  Stopwatch watch_;
  Layers layers_;
  std::vector<char> is_inside_;  // for each of the monitors' points
  std::vector<Target> points_;
  std::size_t first_test_point_ = 0;
  Summary summary_{.cells = plan_.config.cells, .ended_by = Ending::decay};
  double product_seconds_ = 0;
  Index products_ = 0;
};

}  // namespace

RoomSolution solve_room(const PlanData& plan, Job& job, const RunOptions& options) {
  return RoomSolver(plan, job, options).solve();
}

}  // namespace yeescope::helmholtz
