// Small scenes with designs and goals, on cells of 1 mm. Each is 12 cells along x, so that two
// shards are cut at x = 6 and three at x = 4 and 8.
#pragma once

#include <vector>

#include "yeescope/design.h"

namespace yeescope::test {

/// Nothing in it loses energy. Its source is on x = 6, and its probes on x = 4 and 8.
SceneSpec closed_design_box();
/// The same in CPML, with flux and field goals too, and with lossy and dispersive things that touch
/// the design.
SceneSpec open_design_box();
/// Two lumped ports, a load and a wire round a lossy design.
SceneSpec design_between_gaps();
/// Two mode ports on a microstrip.
SceneSpec design_in_microstrip();
/// A mode source and monitor in a metal pipe, with a plane of symmetry.
SceneSpec design_in_pipe();
/// An oblique plane wave on a cell that the design spans, along x and y.
SceneSpec design_in_bloch_cell();

/// The same values each time, clear of 0 and 1.
std::vector<double> uneven_density(std::size_t pixels);
/// The objective and then the gradient, at that density.
std::vector<double> evaluated_numbers(DesignProblem& problem);

}  // namespace yeescope::test
