#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "yeescope/result.h"

namespace yeescope {

/// One combination of a sweep's values.
struct SweepPoint {
  std::vector<double> values{};
  Overrides overrides{};
  std::string name{};  ///< Such as `length=28,gap=0.5`.

  /// Within the sweep's. It is named by its values, so a longer sweep finds it again.
  [[nodiscard]] std::filesystem::path folder() const {
    return std::filesystem::path("runs") / name;
  }
  [[nodiscard]] Scene scene_from(const Scene& scene) const {
    return Scene::parse(scene.json(), overrides, scene.folder());
  }
};

/// Every combination, with the last parameter changing fastest. Throws `InputError`.
std::vector<SweepPoint> sweep_points(const Scene& scene,
                                     const std::vector<SweptParameter>& parameters);

}  // namespace yeescope
