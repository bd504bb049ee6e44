// The grid's edges and nodes, as a current that is not the field's own finds them.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "mesh/blender.h"
#include "model/lumped/edge.h"
#include "model/pole_filters.h"

namespace yeescope {

/// The part of a current that flows along each edge.
using EdgeShares = std::map<Edge, double>;

constexpr YeeIndex moved(YeeIndex index, int axis, int by) {
  index[axis] += by;
  return index;
}

/// Indices are of the whole structure, and may lie beyond its faces. It meshes only what it is
/// asked about, and remembers that.
class EdgeGrid {
 public:
  struct Medium {
    double gain = 0;  ///< The sweep's, as that rounds it; 0 in metal and beyond walls.
    double permittivity = 1;
    double conductivity = 0;
  };

  explicit EdgeGrid(const Model& model);

  [[nodiscard]] const Grid& grid() const { return geometry_->grid(); }
  [[nodiscard]] const Geometry& geometry() const { return *geometry_; }
  /// The same place within one period.
  [[nodiscard]] YeeIndex wrapped(YeeIndex index) const;

  const Medium& medium(const Edge& edge);
  bool is_free(const Edge& edge) { return medium(edge).gain > 0; }
  /// Whether a node is part of a conductor, which takes any charge that reaches it.
  bool is_metal(const YeeIndex& node);

  /// The weights, in metres, with which the free edges that a run computes give ∫ E · dl along a
  /// current. They are in the order of the edges. Throws `InputError` beside a Bloch seam.
  std::vector<EdgeWeight> fold(const EdgeShares& shares, const std::string& path);
  /// What a current moment of 1 A·m takes from a computed edge's E in one second, with its images.
  double yield(const Edge& edge);

 private:
  const Geometry* geometry_;
  double time_step_;
  bool rounds_;
  PoleFilters filters_;
  Blender blender_;
  std::map<Edge, Medium> media_;
  std::map<YeeIndex, bool> metal_;
};

}  // namespace yeescope
