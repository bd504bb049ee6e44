#pragma once

#include <map>
#include <string>
#include <vector>

#include "mesh/automatic/automatic.h"
#include "mesh/bodies.h"
#include "mesh/design_region.h"

namespace yeescope {

/// What can be seen in some box: the bodies that cut it, topmost last, over one substance.
struct Stack {
  int base = 0;
  std::vector<const Body*> bodies{};

  /// Sets `inner` to what is seen in `box`, which lies within this stack's box.
  void narrow(const Bounds& box, Stack& inner) const;
  [[nodiscard]] Stack narrowed(const Bounds& box) const {
    Stack inner;
    narrow(box, inner);
    return inner;
  }
};

/// The part of the domain that a value averages over, along each axis. The second piece is flat,
/// but on a periodic seam.
using CellPieces = std::array<std::array<Interval, 2>, 3>;

Bounds hull_of(const CellPieces& pieces);

/// A scene's objects on its grid.
class Geometry {
 public:
  /// `turnover` is ω ε₀ at the frequency of interest: the conductivity that weighs as much as ε
  /// = 1. Surface impedances are fitted over the band `fitted`.
  Geometry(const SceneSpec& scene, Structure structure, Grid grid, const AutomaticMesh& automatic,
           double turnover, Interval fitted = {});

  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] double turnover() const { return turnover_; }
  /// The frequency of interest, in Hz.
  [[nodiscard]] double frequency() const;
  [[nodiscard]] Averaging averaging() const { return averaging_; }
  [[nodiscard]] const std::vector<Substance>& substances() const { return substances_; }
  [[nodiscard]] const std::vector<Body>& bodies() const { return bodies_; }
  [[nodiscard]] const Stack& everything() const { return everything_; }
  [[nodiscard]] const std::vector<DesignRegion>& designs() const { return designs_; }
  /// As the scene gives them.
  [[nodiscard]] const Densities& densities() const { return densities_; }
  /// The bodies whose bounds meet a box. It takes no longer in a scene of very many.
  [[nodiscard]] Stack near(const Bounds& box) const;
  [[nodiscard]] Stack seen_in(const Bounds& box) const { return near(box).narrowed(box); }
  /// What can be seen in the cells of the values at one index.
  [[nodiscard]] Stack seen_at(const YeeIndex& index) const;
  /// Its warnings include what the grid did to the objects.
  [[nodiscard]] const Structure& structure() const { return structure_; }

  /// The cell sides that bound the time step.
  [[nodiscard]] const Vec3& smallest_cells() const { return smallest_cells_; }
  /// What made the automatic mesh choose one of those. It is empty for any other axis.
  [[nodiscard]] const std::string& cause_of_cells(int axis) const { return causes_[axis]; }
  /// What conformal metal multiplies the time step by; 1 if there is none.
  [[nodiscard]] double step_factor() const { return step_factor_; }

  /// Whether a body with a volume holds a point. A design does where its density is over a half.
  [[nodiscard]] bool fills(const Body& body, const Vec3& point) const;
  [[nodiscard]] const Substance& substance_at(const Vec3& point) const;
  /// Whether all of an edge is a perfect conductor.
  [[nodiscard]] bool is_metal(const Stack& stack, int axis, const YeeIndex& edge) const;
  /// Whether a staircase makes it one: whether it is in a thin wall or, away from conformal
  /// surfaces, whether metal is seen on any side of its middle.
  [[nodiscard]] bool holds_edge(const Stack& stack, int axis, const YeeIndex& edge) const;
  /// Linear interpolation at a point. Like a wall, a face of metal is not interpolated across.
  [[nodiscard]] std::array<Blend<double>, 3> blends_at(Component component,
                                                       const Vec3& point) const;
  /// The least refractive index that may touch a face of the domain.
  [[nodiscard]] double least_index_on(int axis, int side) const;
  /// The points just beside the middle of an edge, on its four sides.
  [[nodiscard]] std::array<Vec3, 4> beside(int axis, const YeeIndex& edge) const;
  /// Whether a body holds one of the points `beside` an edge. A sheet has both of its sides.
  [[nodiscard]] bool touches(const Body& body, Vec3 point) const;

  /// The part of the domain whose contents decide some consecutive indices of an axis.
  [[nodiscard]] Interval influence(int axis, IndexRange indices) const;
  [[nodiscard]] Bounds influence(const std::array<IndexRange, 3>& block) const {
    return {influence(0, block[0]), influence(1, block[1]), influence(2, block[2])};
  }
  /// The part of the domain that a value averages over. The node on a periodic seam has two.
  [[nodiscard]] std::array<Interval, 2> cell_pieces(int axis, Stagger stagger, int index) const;
  [[nodiscard]] CellPieces cell_pieces(Component component, const YeeIndex& index) const;

  /// Enough to be off a grid line.
  [[nodiscard]] double hair(int axis) const {
    return 2 * Axis::kSnap * grid_[axis].smallest_cell();
  }
  /// The point whose contents a coordinate takes.
  [[nodiscard]] double in_domain(int axis, double x) const;

 private:
  [[nodiscard]] bool reaches_merged_metal(const Stack& stack, int axis, const YeeIndex& edge) const;
  [[nodiscard]] bool shows_metal(const Stack& stack, const Vec3& point) const;
  [[nodiscard]] Interval in_domain(int axis, Interval span) const;

  Grid grid_;
  double turnover_;
  Averaging averaging_;
  std::vector<Substance> substances_;
  Structure structure_;
  std::vector<Body> bodies_;
  std::vector<DesignRegion> designs_;
  Densities densities_;
  Stack everything_;
  BoxTree tree_;
  Vec3 smallest_cells_;
  std::array<std::string, 3> causes_;
  double step_factor_ = 1;
  bool lossy_ = false;
  /// By grid line, how far to either side lie the faces of metal that were merged into it.
  std::array<std::map<int, Interval>, 3> merged_metal_;
};

/// Reads the scene's files and lays its grid. `band` is zero if the scene names no frequency.
Geometry make_geometry(const SceneSpec& scene, Interval band, Interval fitted = {});

}  // namespace yeescope
