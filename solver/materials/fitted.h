// Each way to give a material by data, turned into the constants and poles that are solved.
#pragma once

#include "formats/nk_data.h"
#include "materials/band_fit.h"
#include "scene/constants.h"

namespace yeescope {

/// Turns a frequency into a wavelength in micrometres, and back.
inline double reciprocal_um(double value) { return 1e6 * kLightSpeed / value; }

struct FittedMaterial {
  Material material{};
  MaterialFit report{};
};

/// Files that together cover a range. Each wavelength comes from the first that has it.
struct NkSet {
  std::vector<NkData> files{};

  [[nodiscard]] Band band() const;
  [[nodiscard]] bool covers(Band wanted) const;
};

/// The data must cover `band`. They are followed loosely as far as `guard`, where they reach.
FittedMaterial fit_measured(Material material, const NkSet& data, Band band, Band guard);

/// `band` may have no width.
FittedMaterial fit_loss_tangent(Material material, Band band);

}  // namespace yeescope
