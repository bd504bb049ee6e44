#include "mesh/geometry.h"

#include "mesh/conformal.h"
#include "mesh/lossy_metal.h"
#include "mesh/tensors.h"
#include "mesh/thin_walls.h"
#include "scene/dispersion.h"

namespace yeescope {

void Stack::narrow(const Bounds& box, Stack& inner) const {
  inner.base = base;
  inner.bodies.clear();
  for (const Body* body : bodies) {
    const Overlap overlap = body->shape->classify(box);
    if (body->design >= 0) {
      if (overlap != Overlap::outside) inner.bodies.push_back(body);
    } else if (overlap == Overlap::inside) {
      inner.base = body->substance;
      inner.bodies.clear();
    } else if (overlap == Overlap::cut &&
               (!inner.bodies.empty() || body->substance != inner.base)) {
      inner.bodies.push_back(body);
    }
  }
}

Geometry make_geometry(const SceneSpec& scene, Interval band, Interval fitted) {
  Structure structure = make_structure(scene);
  const AutomaticMesh automatic = make_automatic_mesh(scene, structure, band);
  return {scene,
          std::move(structure),
          make_grid(scene, automatic),
          automatic,
          turnover_at(std::max(band.middle(), 1.0)),
          fitted};
}

Geometry::Geometry(const SceneSpec& scene, Structure structure, Grid grid,
                   const AutomaticMesh& automatic, double turnover, Interval fitted)
    : grid_(std::move(grid)),
      turnover_(turnover),
      averaging_(scene.grid.averaging),
      substances_(substances_of(scene)),
      structure_(std::move(structure)),
      bodies_(make_bodies(scene, structure_, grid_, substances_, structure_.warnings)),
      smallest_cells_(courant_cells(grid_)) {
  for (int n = 0; n < std::ssize(scene.designs); ++n) {
    const DesignRegion& region = designs_.emplace_back(scene, n, grid_);
    densities_.push_back(region.meshed(region.given()));
  }
  add_skins(scene, structure_, {fitted.low, fitted.high}, substances_, bodies_,
            structure_.warnings);
  everything_.base = static_cast<int>(
      std::ranges::find(substances_, scene.background, &Substance::name) - substances_.begin());
  std::vector<Bounds> boxes;
  for (const Body& body : bodies_) {
    everything_.bodies.push_back(&body);
    boxes.push_back(body.shape->bounds());
    if (body.conformal) step_factor_ = scene.grid.conformal_step;
  }
  tree_ = BoxTree(boxes);
  lossy_ = has_lossy_metal(*this, everything_);
  for (int a = 0; a < 3; ++a) {
    causes_[a] = automatic[a].cause;
    for (const double face : automatic[a].merged_metal) {
      const int cell = grid_[a].cell_at(face);
      const int line = cell + (face > grid_[a].position(Stagger::cell, cell) ? 1 : 0);
      const double offset = face - grid_[a].position(Stagger::node, line);
      Interval& reach = merged_metal_[a][line];
      reach = {std::min(reach.low, offset), std::max(reach.high, offset)};
    }
  }
}

Stack Geometry::near(const Bounds& box) const {
  Stack stack{everything_.base};
  tree_.for_each_near(box, [&](std::uint32_t n) {
    if (meet(bodies_[n].shape->bounds(), box)) stack.bodies.push_back(&bodies_[n]);
  });
  std::ranges::sort(stack.bodies);
  return stack;
}

Stack Geometry::seen_at(const YeeIndex& index) const {
  Bounds box;
  for (int a = 0; a < 3; ++a) box[a] = influence(a, {index[a], index[a] + 1});
  return seen_in(box);
}

double Geometry::frequency() const { return turnover_ / turnover_at(1); }

// An absorbing layer holds whatever lies just inside its face.
Interval Geometry::in_domain(int axis, Interval span) const {
  const Interval domain = grid_[axis].domain();
  return {std::clamp(span.low, domain.low, domain.high - 2 * hair(axis)),
          std::clamp(span.high, domain.low + 2 * hair(axis), domain.high)};
}

double Geometry::in_domain(int axis, double x) const {
  const Interval domain = grid_[axis].domain();
  if (grid_[axis].periodic() && x < domain.low) x += domain.size();
  return std::clamp(x, domain.low + hair(axis), domain.high - hair(axis));
}

Interval Geometry::influence(int axis, IndexRange indices) const {
  const Axis& along = grid_[axis];
  // A face takes the loss of the metal at its far edges too.
  if (lossy_ && indices.end <= along.cells()) {
    if (along.periodic() && (indices.begin == 0 || indices.end == along.cells())) {
      return along.domain();
    }
    return in_domain(axis, {along.extent(Stagger::node, indices.begin).low,
                            along.extent(Stagger::node, indices.end).high});
  }
  if (along.periodic() && indices.begin == 0) return along.domain();
  return in_domain(axis, {along.extent(Stagger::node, indices.begin).low,
                          along.extent(Stagger::cell, indices.end - 1).high});
}

std::array<Interval, 2> Geometry::cell_pieces(int axis, Stagger stagger, int index) const {
  const Axis& along = grid_[axis];
  const Interval extent = along.extent(stagger, index);
  const Interval domain = along.domain();
  const bool on_seam = along.periodic() && extent.low < domain.low;
  return {in_domain(axis, extent),
          on_seam ? Interval{extent.low + domain.size(), domain.high} : Interval{}};
}

CellPieces Geometry::cell_pieces(Component component, const YeeIndex& index) const {
  CellPieces pieces;
  for (int a = 0; a < 3; ++a) pieces[a] = cell_pieces(a, stagger_of(component, a), index[a]);
  return pieces;
}

Bounds hull_of(const CellPieces& pieces) {
  Bounds hull;
  for (int a = 0; a < 3; ++a) {
    hull[a] = {pieces[a][0].low, pieces[a][pieces[a][1].flat() ? 0 : 1].high};
  }
  return hull;
}

bool Geometry::fills(const Body& body, const Vec3& point) const {
  if (flat_axes(body.shape->bounds()) > 0 || !body.shape->contains(point)) return false;
  if (body.design < 0) return true;
  const DesignRegion& region = designs_[body.design];
  Index pixel = 0;
  for (int a = 0; a < 3; ++a) pixel = pixel * region.pixels()[a] + region.pixel_at(a, point[a]);
  return densities_[body.design][pixel] > 0.5;
}

const Substance& Geometry::substance_at(const Vec3& point) const {
  const Vec3 inside{in_domain(0, point[0]), in_domain(1, point[1]), in_domain(2, point[2])};
  int substance = everything_.base;
  for (const Body* body : near(bounds_between(inside, inside)).bodies) {
    if (fills(*body, inside)) substance = body->substance;
  }
  return substances_[substance];
}

std::array<Vec3, 4> Geometry::beside(int axis, const YeeIndex& edge) const {
  const Vec3 centre = position_of(grid_, component_of(kElectric, axis), edge);
  const int u = (axis + 1) % 3;
  const int v = (axis + 2) % 3;
  std::array<Vec3, 4> points;
  for (int side = 0; side < 4; ++side) {
    points[side][axis] = in_domain(axis, centre[axis]);
    points[side][u] = in_domain(u, centre[u] + (side % 2 == 0 ? -hair(u) : hair(u)));
    points[side][v] = in_domain(v, centre[v] + (side / 2 == 0 ? -hair(v) : hair(v)));
  }
  return points;
}

bool Geometry::touches(const Body& body, Vec3 point) const {
  for (int a = 0; a < 3; ++a) {
    const Interval& span = body.shape->bounds()[a];
    // Also settles a face through the middle of an edge, which rounding could put on either side.
    const double reach = (span.flat() ? 2 : 0.5) * hair(a);
    if (std::abs(point[a] - span.low) <= reach) point[a] = span.low;
    if (std::abs(point[a] - span.high) <= reach) point[a] = span.high;
  }
  return body.shape->contains(point);
}

bool Geometry::is_metal(const Stack& stack, int axis, const YeeIndex& edge) const {
  return free_length(*this, stack, axis, edge) == 0;
}

bool Geometry::holds_edge(const Stack& stack, int axis, const YeeIndex& edge) const {
  const auto is_pec = [&](const Body* body) { return substances_[body->substance].pec; };
  if (!substances_[stack.base].pec && std::ranges::none_of(stack.bodies, is_pec)) return false;
  const auto in_metal = [&](const Vec3& point) { return shows_metal(stack, point); };
  if (!has_conformal(stack) && (std::ranges::any_of(beside(axis, edge), in_metal) ||
                                reaches_merged_metal(stack, axis, edge))) {
    return true;
  }
  return std::ranges::any_of(stack.bodies, &Body::walled) && lies_in_thin_wall(*this, axis, edge);
}

// Metal that stops just short of the line it was merged into would otherwise lose a whole cell.
bool Geometry::reaches_merged_metal(const Stack& stack, int axis, const YeeIndex& edge) const {
  const std::array across{(axis + 1) % 3, (axis + 2) % 3};
  if (!merged_metal_[across[0]].contains(edge[across[0]]) &&
      !merged_metal_[across[1]].contains(edge[across[1]])) {
    return false;
  }
  const std::array<Vec3, 4> points = beside(axis, edge);
  // The low bits pick a side, and the high ones the axes along which its point is moved.
  for (int probe = 4; probe < 16; ++probe) {
    Vec3 point = points[probe % 4];
    for (int n = 0; n < 2; ++n) {
      const auto reach = merged_metal_[across[n]].find(edge[across[n]]);
      if ((probe >> (2 + n) & 1) == 0 || reach == merged_metal_[across[n]].end()) continue;
      point[across[n]] += (probe >> n & 1) == 0 ? reach->second.low : reach->second.high;
    }
    if (shows_metal(stack, point)) return true;
  }
  return false;
}

bool Geometry::shows_metal(const Stack& stack, const Vec3& point) const {
  int substance = stack.base;
  for (const Body* body : stack.bodies) {
    if (touches(*body, point)) substance = body->substance;
  }
  return substances_[substance].pec;
}

std::array<Blend<double>, 3> Geometry::blends_at(Component component, const Vec3& point) const {
  Bounds round;
  for (int a = 0; a < 3; ++a) {
    round[a] = {point[a] - grid_[a].largest_cell(), point[a] + grid_[a].largest_cell()};
  }
  const Stack stack = seen_in(round);
  std::array<Blend<double>, 3> blends;
  for (int a = 0; a < 3; ++a) {
    const Stagger stagger = stagger_of(component, a);
    Blend<double>& blend = blends[a] = grid_[a].blend(stagger, point[a]);
    if (stagger == Stagger::node || blend.weight[0] * blend.weight[1] == 0) continue;
    const auto metal_at = [&](double x) {
      Vec3 moved = point;
      moved[a] = x;
      return shows_metal(stack, moved);
    };
    const double line = grid_[a].position(Stagger::node, blend.index[1]);
    const bool low_clear = !metal_at(grid_[a].position(stagger, blend.index[0]));
    const bool high_clear = !metal_at(grid_[a].position(stagger, blend.index[1]));
    const bool parted =
        (low_clear || high_clear) && (metal_at(line - hair(a)) || metal_at(line + hair(a)));
    // On the face itself, the side that is clear of metal is meant. A sheet has two such sides.
    if (!parted || (point[a] == line && low_clear == high_clear)) continue;
    const bool low = point[a] == line ? low_clear : point[a] < line;
    blend.weight = {low ? 1.0 : 0.0, low ? 0.0 : 1.0};
  }
  return blends;
}

double Geometry::least_index_on(int axis, int side) const {
  Bounds face = domain_of(grid_);
  const double position = side == 0 ? face[axis].low : face[axis].high;
  face[axis] = in_domain(axis, Interval{position, position});
  const Stack stack = everything_.narrowed(face);
  const auto index_of = [&](int substance) {
    const Material& material = substances_[substance].material;
    // A layer matched to the index at infinite frequency would be far too strong for a dense
    // material that owes its index to poles.
    const auto in_band = [&](double constant, const std::vector<Pole>& poles) {
      return constant + std::fmax(0.0, susceptibility(poles, frequency()).real());
    };
    return std::sqrt(in_band(principal_range(material).low, material.poles) *
                     in_band(std::ranges::min(material.permeability), material.magnetic_poles));
  };
  double least = index_of(stack.base);
  for (const Body* body : stack.bodies) least = std::min(least, index_of(body->substance));
  return least;
}

}  // namespace yeescope
