// What a scene's media allow, and what they mean for its run.
#pragma once

#include <string>
#include <vector>

#include "mesh/geometry.h"

namespace yeescope {

/// Refuses gain, permittivities that are not positive, and what the boundaries cannot carry.
void check_media(const SceneSpec& scene, const Geometry& geometry,
                 std::vector<std::string>& warnings);

/// Whether something in the scene is nonlinear or modulated, or a circuit drives it, and so it has
/// frequencies that are not the waveform's.
bool mixes_frequencies(const SceneSpec& scene);
bool has_damped_poles(const Material& material);
/// The fastest that modulation can make the fields grow, as a rate in 1/s.
double greatest_gain(const Geometry& geometry);

}  // namespace yeescope
