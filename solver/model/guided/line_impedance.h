// A guided mode as a transmission line.
#pragma once

#include <utility>
#include <vector>

#include "model/guided/placed_modes.h"

namespace yeescope {

/// Under exp(−iωt), as the mode is.
struct LineFigures {
  Complex impedance;
  Complex turn = 1;  ///< What makes the mode's amplitude have the phase of its current.
};

/// Between two or more conductors, Z = 2P / |I|², for the current I on the one that carries most.
/// Any other guide has only its wave impedance, E over H.
class LineImpedance {
 public:
  /// The conductor is chosen at `frequency`.
  LineImpedance(const Geometry& geometry, const PlacedModes& placed, double frequency);

  [[nodiscard]] LineFigures of(const ModeWave& wave) const;

 private:
  /// I = Σ weight · h, over the edges that leave a conductor.
  using Loop = std::vector<std::pair<std::size_t, double>>;
  static Complex current_in(const Loop& loop, const ModeWave& wave);

  Loop loop_;
};

}  // namespace yeescope
