#include "mesh/design_region.h"

#include <fmt/format.h>

#include "formats/density_file.h"
#include "scene/json_text.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

// p(ρ) = (tanh βη + tanh β(ρ − η)) / (tanh βη + tanh β(1 − η))
class Projection {
 public:
  Projection(double sharpness, double threshold)
      : beta_(sharpness < kFlat ? 0 : sharpness),
        eta_(threshold),
        floor_(std::tanh(beta_ * eta_)),
        rise_(floor_ + std::tanh(beta_ * (1 - eta_))) {}

  [[nodiscard]] double value(double x) const {
    if (beta_ == 0) return x;
    if (std::isinf(beta_)) return x > eta_ ? 1 : 0;
    return (floor_ + std::tanh(beta_ * (x - eta_))) / rise_;
  }
  [[nodiscard]] double slope(double x) const {
    if (beta_ == 0) return 1;
    if (std::isinf(beta_)) return 0;
    return beta_ / std::pow(std::cosh(beta_ * (x - eta_)), 2) / rise_;
  }

 private:
  static constexpr double kFlat = 1e-8;  // below this, p(ρ) is ρ to rounding

  double beta_;
  double eta_;
  double floor_;
  double rise_;
};

}  // namespace

DesignRegion::DesignRegion(const SceneSpec& scene, int number, const Grid& grid)
    : bounds_(snapped(grid, scene.designs[number].min, scene.designs[number].max)),
      sharpness_(scene.designs[number].sharpness),
      threshold_(scene.designs[number].threshold) {
  const Design& design = scene.designs[number];
  const std::string path = item_path("designs", number);
  for (int a = 0; a < 3; ++a) {
    const Interval domain = grid[a].domain();
    if (bounds_[a].flat()) {
      throw InputError(path, fmt::format("the grid does not see it: along {} it has no thickness",
                                         kAxisNames[a]));
    }
    pixels_[a] = static_cast<int>(design.pixels[a]);
    wraps_[a] =
        grid[a].periodic() && bounds_[a].low <= domain.low && bounds_[a].high >= domain.high;
    mirrors_[a] = grid[a].mirror().has_value();
    if (mirrors_[a] &&
        std::abs(bounds_[a].middle() - domain.middle()) > Axis::kSnap * grid[a].smallest_cell()) {
      throw InputError(path, fmt::format("it must be centred on the plane of symmetry across {}",
                                         kAxisNames[a]));
    }
  }
  try {
    given_ = design.file ? read_density(*design.file, design.pixels)
                         : std::vector(size(), design.density);
  } catch (const InputError& error) {
    throw InputError(path + ".file", error.what());
  }
  lay_filter(design.filter_radius, path + ".filter_radius");
}

Interval DesignRegion::pixel(int axis, int n) const {
  const auto [low, high] = bounds_[axis];
  return {std::lerp(low, high, 1.0 * n / pixels_[axis]),
          std::lerp(low, high, (n + 1.0) / pixels_[axis])};
}

int DesignRegion::pixel_at(int axis, double x) const {
  const double place = (x - bounds_[axis].low) / bounds_[axis].size() * pixels_[axis];
  return static_cast<int>(std::clamp(place, 0.0, pixels_[axis] - 1.0));
}

// w = 1 − distance / radius
void DesignRegion::lay_filter(double radius, const std::string& path) {
  constexpr double kMostProducts = 2e10;
  std::array<int, 3> reach{};
  double products = 1;
  for (int a = 0; a < 3; ++a) {
    const double farthest = wraps_[a] ? std::floor(pixels_[a] / 2.0) : pixels_[a] - 1;
    reach[a] = static_cast<int>(std::min(radius / pixel(a, 0).size(), farthest));
    products *= (2.0 * reach[a] + 1) * pixels_[a];
  }
  if (products > kMostProducts) {
    throw InputError(path, fmt::format("the filter takes {:.2g} products, and the limit is {:g}; "
                                       "use fewer pixels",
                                       products, kMostProducts));
  }
  for (int i = -reach[0]; i <= reach[0]; ++i) {
    for (int j = -reach[1]; j <= reach[1]; ++j) {
      for (int k = -reach[2]; k <= reach[2]; ++k) {
        const double distance =
            norm({i * pixel(0, 0).size(), j * pixel(1, 0).size(), k * pixel(2, 0).size()});
        const double weight = distance == 0 ? 1 : 1 - distance / radius;
        if (weight > 0) taps_.push_back({{i, j, k}, weight});
      }
    }
  }
  totals_ = convolved(std::vector(size(), 1.0));
}

// The cone is even, so this is its own transpose.
std::vector<double> DesignRegion::convolved(std::span<const double> values) const {
  constexpr Index kWorthThreads = 10'000'000;
  std::vector<double> sums(values.size());
#pragma omp parallel for if (size() * std::ssize(taps_) > kWorthThreads)
  for (Index n = 0; n < size(); ++n) {
    const std::array here{n / pixels_[2] / pixels_[1], n / pixels_[2] % pixels_[1], n % pixels_[2]};
    for (const auto& [offset, weight] : taps_) {
      Index there = 0;
      bool inside = true;
      for (int a = 0; a < 3; ++a) {
        Index place = here[a] + offset[a];
        if (wraps_[a]) place = (place + pixels_[a]) % pixels_[a];
        inside = inside && place >= 0 && place < pixels_[a];
        there = there * pixels_[a] + place;
      }
      if (inside) sums[n] += weight * values[there];
    }
  }
  return sums;
}

// A mean with the image, which is its own transpose too.
std::vector<double> DesignRegion::mirrored(std::vector<double> values) const {
  Index stride = size();
  for (int a = 0; a < 3; ++a) {
    stride /= pixels_[a];
    for (Index n = 0; mirrors_[a] && n < size(); ++n) {
      const Index image = n + (pixels_[a] - 1 - 2 * (n / stride % pixels_[a])) * stride;
      if (image > n) values[n] = values[image] = (values[n] + values[image]) / 2;
    }
  }
  return values;
}

std::vector<double> DesignRegion::filtered(std::span<const double> density) const {
  std::vector<double> values = convolved(density);
  std::ranges::transform(values, totals_, values.begin(), std::divides());
  return mirrored(std::move(values));
}

std::vector<double> DesignRegion::meshed(std::span<const double> density,
                                         std::optional<double> sharpness) const {
  const Projection projection(sharpness.value_or(sharpness_), threshold_);
  std::vector<double> values = filtered(density);
  for (double& value : values) value = projection.value(value);
  return values;
}

std::vector<double> DesignRegion::pull_back(std::span<const double> density,
                                            std::optional<double> sharpness,
                                            std::vector<double> slopes) const {
  const Projection projection(sharpness.value_or(sharpness_), threshold_);
  const std::vector<double> smooth = filtered(density);
  for (Index n = 0; n < size(); ++n) slopes[n] *= projection.slope(smooth[n]);
  slopes = mirrored(std::move(slopes));
  std::ranges::transform(slopes, totals_, slopes.begin(), std::divides());
  return convolved(slopes);
}

}  // namespace yeescope
