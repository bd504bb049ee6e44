#pragma once

#include <optional>
#include <string>
#include <vector>

#include "yeescope/scene_spec.h"

namespace yeescope {

/// What metal with a surface impedance has beside its magnetic poles (see materials/skin.h).
struct LossySurface {
  double depth = 0;
  double conductance = 0;
  double capacitance = 0;
  double thickness = 0;  ///< Of a sheet, if it is known.
};

struct Substance {
  std::string name;
  Material material{};
  bool pec = false;  ///< Whether it is meshed as a perfect conductor, as lossy metal also is.
  std::optional<LossySurface> surface{};
};

/// The materials that a scene uses: vacuum, then `pec`, then the rest.
std::vector<Substance> substances_of(const SceneSpec& scene);

}  // namespace yeescope
