#pragma once

#include <vector>

#include "mesh/axis.h"
#include "mesh/substance.h"

namespace yeescope {

/// How strongly a substance's poles act on one Yee value (see `Blender`).
struct PoleShare {
  int substance = 0;
  double weight = 0;  ///< What its χ is multiplied by. It is never negative.
  double screening = 0;
};

/// What one Yee value sees.
struct Response {
  double constant = 1;  ///< Relative permittivity for E, and permeability for H.
  double conductivity = 0;
  bool metal = false;
  /// At most one for each substance with poles in the stack of the value's segment.
  std::vector<PoleShare> shares{};
  /// What conformal metal multiplies the gain by. The members above do not include it.
  double conformal_gain = 1;
  /// Whether it lies in a metal sheet that lets field through, whose admittance it then holds.
  bool film = false;
};

/// The response to a stored value: all of it is divided by the conformal gain.
Response as_stored(Response response);

Response response_of(const Substance& substance, Component component);

}  // namespace yeescope
