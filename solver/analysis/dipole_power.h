#pragma once

#include "yeescope/scene_spec.h"

namespace yeescope {

/// What a dipole along the unit vector `direction` radiates into an unbounded, lossless medium,
/// over what it radiates into vacuum. For an isotropic medium this is μ √(εμ).
double medium_enhancement(const Material& medium, const Vec3& direction);

/// The power in watts of a dipole of peak moment `moment` (A·m) in vacuum.
double vacuum_dipole_power(double moment, double frequency);

}  // namespace yeescope
