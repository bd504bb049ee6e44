#include "compare/tally.h"

namespace yeescope {
namespace {

/// One frame of a measure.
struct Frame {
  Frame(const Result& result, const std::string& array, const Measure& measure, std::size_t frame)
      : real(result.read(array, measure.real, {.frame = frame})) {
    if (measure.imaginary.empty()) return;
    imaginary = result.read(array, measure.imaginary, {.frame = frame}).values;
  }

  [[nodiscard]] std::complex<double> at(std::size_t point) const {
    return {real.values[point], imaginary.empty() ? 0 : imaginary[point]};
  }

  [[nodiscard]] std::complex<double> at(const std::array<Between, 3>& place) const {
    std::complex<double> sum;
    for (int corner = 0; corner < 8; ++corner) {
      std::size_t point = 0;
      double weight = 1;
      for (int a = 2; a >= 0; --a) {
        const bool high = (corner >> a & 1) != 0;
        point = point * real.coordinates[a].size() + (high ? place[a].high : place[a].low);
        weight *= high ? place[a].fraction : 1 - place[a].fraction;
      }
      if (weight != 0) sum += weight * at(point);
    }
    return sum;
  }

  Volume real;
  std::vector<double> imaginary;
};

void add_frame(const Frame& first, const Frame& second, Tally& tally) {
  std::array<std::vector<std::optional<Between>>, 3> places;
  for (int a = 0; a < 3; ++a) {
    for (const double coordinate : first.real.coordinates[a]) {
      places[a].push_back(place_in(second.real.coordinates[a], coordinate));
    }
  }
  std::size_t point = 0;
  for (const std::optional<Between>& z : places[2]) {
    for (const std::optional<Between>& y : places[1]) {
      for (const std::optional<Between>& x : places[0]) {
        std::optional<std::complex<double>> other;
        if (x && y && z) {
          other = second.at({x.value_or(Between{}), y.value_or(Between{}), z.value_or(Between{})});
        }
        tally.add(first.at(point++), other);
      }
    }
  }
}

std::vector<Measure> measured_in(const ArrayInfo& array) {
  std::vector<Column> datasets;
  datasets.reserve(array.datasets.size());
  for (const DatasetInfo& dataset : array.datasets) {
    datasets.push_back({dataset.name, dataset.unit});
  }
  return measures_of(datasets);
}

}  // namespace

void compare_arrays(const Result& first, const Result& second, const std::string& name,
                    Comparison& comparison) {
  const ArrayInfo& own = first.array(name);
  const ArrayInfo& other = second.array(name);
  if (own.on_wall != other.on_wall ||
      (own.on_wall && own.datasets.at(0).shape != other.datasets.at(0).shape)) {
    comparison.left_out.push_back(name + ": they have different nodes");
    return;
  }
  std::vector<std::array<std::size_t, 2>> frames;
  for (std::size_t n = 0; n < own.frames.values.size(); ++n) {
    const std::vector<double>& values = other.frames.values;
    const auto same = std::ranges::find_if(
        values, [&](double value) { return coincide(value, own.frames.values[n]); });
    if (same != values.end()) {
      frames.push_back({n, static_cast<std::size_t>(same - values.begin())});
    }
  }
  if (frames.size() < own.frames.values.size()) {
    comparison.left_out.push_back(name + ": the second has only " + std::to_string(frames.size()) +
                                  " of the first's " + std::to_string(own.frames.values.size()) +
                                  " frames");
  }
  if (frames.empty()) return;
  const std::vector<Measure> measures = measured_in(own);
  pair_up({names_in(measures), names_in(measured_in(other))}, name + " ", comparison,
          [&](const std::string& quantity) {
            const Measure& measure = *std::ranges::find(measures, quantity, &Measure::name);
            Tally tally;
            for (const auto& [a, b] : frames) {
              add_frame({first, name, measure, a}, {second, name, measure, b}, tally);
            }
            tally.enter(name, measure, comparison);
          });
}

}  // namespace yeescope
