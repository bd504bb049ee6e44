// A guided mode as a transmission line.
#pragma once

#include <map>
#include <set>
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
  /// The conductor is chosen at `frequency`. It keeps `placed`.
  LineImpedance(const Geometry& geometry, const PlacedModes& placed, double frequency);

  [[nodiscard]] LineFigures of(const ModeWave& wave) const;

  /// The mode returns some of its current on the plane's rim, which it takes for metal. A launch
  /// leaves that charge there, and the rim's voltage, which grows as 1 / ω, would pass for the
  /// line's. This is what must be added to Σ h e to take voltages from the true ground instead.
  [[nodiscard]] Complex rim_term(const ModeWave& wave,
                                 const std::array<ComplexVector, 4>& patches) const;
  /// The transpose of that, times a factor.
  void add_rim_weights(const ModeWave& wave, Complex factor,
                       std::array<ComplexVector, 4>& weights) const;

 private:
  /// An edge that leaves a conductor, which gives off weight · h of Z₀ I along it.
  struct Outlet {
    std::size_t edge = 0;
    int node = 0;
    double weight = 0;
  };
  using Loop = std::vector<Outlet>;
  /// From one node of a conductor to the next: so many metres along an edge of a patch of E.
  struct Stride {
    std::array<int, 2> nodes{};
    int along = 0;
    int point = 0;
    double length = 0;
  };

  static Complex current_in(const Loop& loop, const ModeWave& wave);
  [[nodiscard]] double length_of(int along, int cell) const;
  /// `open` has the edges that do not conduct, by their axis and their first node.
  void link_metal(const std::set<std::pair<int, int>>& open);
  void find_loops();
  void choose_signal(const ModeWave& wave);
  void walk_from(int root);
  [[nodiscard]] bool has_rim_term() const {
    return !signal_.empty() && !placed_.guide->section.has_bloch_phase();
  }

  const Grid& grid_;
  const PlacedModes& placed_;
  std::vector<bool> is_metal_;  // by node, as is the next
  std::multimap<int, Stride> links_;
  std::map<int, Loop> loops_;  // by conductor
  Loop signal_;
  std::vector<Stride> walk_;  // over each conductor, from where it carries most
};

}  // namespace yeescope
