#include "model/radiation/diffraction.h"

#include <fmt/format.h>

#include "model/placement.h"
#include "model/radiation/faces.h"
#include "yeescope/error.h"

namespace yeescope {

void add_diffraction(const Model& model, const DiffractionMonitor& spec,
                     const std::vector<double>& frequencies, const std::string& path,
                     CompiledMonitor& monitor) {
  const Grid& grid = model.grid();
  Bounds plane = place_region(grid, model.spec().units, spec.min, spec.max, path);
  if (flat_axes(plane) != 1) throw InputError(path, "it must be a plane, flat along one axis");
  const int normal = flat_axis(plane);
  for (const int a : FaceProduct{normal}.tangents()) {
    if (!grid[a].periodic()) {
      throw InputError(path,
                       fmt::format(R"(orders need "periodic" or "bloch" boundaries along {}; )"
                                   R"(a lone structure needs a "far_field" monitor)",
                                   kAxisNames[a]));
    }
    if (plane[a].size() != grid[a].domain().size()) {
      throw InputError(path, fmt::format("it must span the whole period along {}", kAxisNames[a]));
    }
  }
  const Axis& across = grid[normal];
  DiffractionTable table{.normal = normal, .position = plane[normal].low};
  table.line = across.cell_at(table.position);
  if (table.position > across.position(Stagger::cell, table.line)) ++table.line;
  plane[normal].low = plane[normal].high = across.position(Stagger::node, table.line);
  table.medium =
      medium_on_faces(model, {plane}, frequencies, path, "move the plane away from the structure");
  for (const FaceProduct& product : products_on(normal, 1)) {
    add_product_patches(grid, plane, product, monitor);
  }
  monitor.output = std::move(table);
}

}  // namespace yeescope
