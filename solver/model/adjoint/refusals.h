// What cannot be differentiated. Each throws `InputError`.
#pragma once

namespace yeescope {

struct Model;

/// Refuses whatever is not linear, constant in time and reciprocal. It needs only the geometry.
void check_differentiable(const Model& model);

/// Refuses the modes, waves and lumped parts that would change with a density.
void check_clear_of_designs(const Model& model);

}  // namespace yeescope
