#pragma once

#include <span>

#include "model/lumped/gaps.h"

namespace yeescope {

/// Throws `InputError` for a wire or a gap that has no image in a plane of symmetry.
void check_mirrored_parts(const SceneSpec& scene, const Grid& grid,
                          std::span<const PlacedGap> gaps);

}  // namespace yeescope
