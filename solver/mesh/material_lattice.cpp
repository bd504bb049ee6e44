#include "mesh/material_lattice.h"

#include "mesh/blender.h"

namespace yeescope {
namespace {

// Unlike a field, a material is even about every wall.
Blend<double> material_blend(const Axis& axis, Stagger stagger, double x) {
  const int low = axis.cell_at(x) - (x < axis.position(stagger, axis.cell_at(x)) ? 1 : 0);
  const double from = axis.position(stagger, low);
  const double part = (x - from) / (axis.position(stagger, low + 1) - from);
  const auto inside = [&](int index) {
    return axis.periodic() ? axis.wrap(index) : std::clamp(index, 0, axis.count(stagger) - 1);
  };
  return {{inside(low), inside(low + 1)}, {1 - part, part}};
}

// The part of the domain that the values round a coordinate average over.
Interval reach_of(const Geometry& geometry, int axis, double x) {
  const Axis& along = geometry.grid()[axis];
  const int cell = along.cell_at(x);
  if (along.periodic() && cell == along.cells() - 1) return along.domain();
  return geometry.influence(axis, {std::max(0, cell - 1), cell + 2});
}

struct Mean {
  double constant = 0;
  double conductivity = 0;
  double metal = 0;
};

Mean mean_response(const Geometry& geometry, Blender& blender, const Stack& stack,
                   Component component, const Vec3& point) {
  const auto of = [&](const Response& response) {
    const Response r = in_band(geometry, field_of(component), response);
    return Mean{r.constant, r.conductivity, r.metal ? 1.0 : 0.0};
  };
  if (stack.bodies.empty()) {
    Response inside = response_of(geometry.substances()[stack.base], component);
    for (const int substance : dispersive_in(geometry, stack, field_of(component))) {
      inside.shares.push_back({substance, 1});
    }
    return of(inside);
  }
  std::array<Blend<double>, 3> blends;
  for (int a = 0; a < 3; ++a) {
    blends[a] = material_blend(geometry.grid()[a], stagger_of(component, a), point[a]);
  }
  Mean mean;
  for_each_corner(blends, [&](const YeeIndex& index, double weight) {
    const Mean part = of(blender.at(stack, component, index));
    mean = {mean.constant + weight * part.constant, mean.conductivity + weight * part.conductivity,
            mean.metal + weight * part.metal};
  });
  return mean;
}

}  // namespace

template <class Real>
MaterialLattice<Real> mesh_lattice(const Geometry& geometry, const Coordinates& lattice,
                                   int threads) {
  const Index width = std::ssize(lattice[0]);
  const Index rows = std::ssize(lattice[1]) * std::ssize(lattice[2]);
  std::array<std::vector<Interval>, 3> reaches;
  MaterialLattice<Real> values;
  for (int a = 0; a < 3; ++a) {
    for (const double x : lattice[a]) reaches[a].push_back(reach_of(geometry, a, x));
    for (auto* list : {&values.permittivity[a], &values.permeability[a], &values.conductivity[a],
                       &values.metal}) {
      list->resize(width * rows);
    }
  }
#pragma omp parallel for num_threads(threads) schedule(dynamic, 16)
  for (Index row = 0; row < rows; ++row) {
    const Index j = row % std::ssize(lattice[1]);
    const Index k = row / std::ssize(lattice[1]);
    const Stack in_row =
        geometry.seen_in({geometry.grid()[0].domain(), reaches[1][j], reaches[2][k]});
    Blender blender(geometry);
    Stack here;
    for (Index i = 0; i < width; ++i) {
      in_row.narrow({reaches[0][i], reaches[1][j], reaches[2][k]}, here);
      const Vec3 point{lattice[0][i], lattice[1][j], lattice[2][k]};
      const Index n = row * width + i;
      for (int a = 0; a < 3; ++a) {
        const Mean e = mean_response(geometry, blender, here, component_of(kElectric, a), point);
        const Mean h = mean_response(geometry, blender, here, component_of(kMagnetic, a), point);
        values.permittivity[a][n] = static_cast<Real>(e.constant);
        values.conductivity[a][n] = static_cast<Real>(e.conductivity);
        values.permeability[a][n] = static_cast<Real>(h.constant);
        values.metal[n] = std::max(values.metal[n], static_cast<Real>(e.metal));
      }
    }
  }
  return values;
}

template MaterialLattice<float> mesh_lattice(const Geometry&, const Coordinates&, int);
template MaterialLattice<double> mesh_lattice(const Geometry&, const Coordinates&, int);

}  // namespace yeescope
