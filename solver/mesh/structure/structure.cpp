#include "mesh/structure/structure.h"

#include <fmt/format.h>

#include "formats/degrees.h"
#include "mesh/structure/imports.h"
#include "scene/json_text.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

// The outline is in units of `unit` metres.
template <class Layer>
Extrusion extrude(const OutlineSection& outline, double unit, const Layer& layer,
                  const Affine& map) {
  const auto [cosine, sine] = cos_sin_degrees(layer.sidewall_angle);
  const Interval height{layer.bottom / unit, std::max(layer.bottom, layer.top) / unit};
  return {map * Affine::of({.scale = {unit, unit, unit}}), height, outline, sine / cosine,
          height.low + height.size() * static_cast<int>(layer.outline_at) / 2};
}

/// Turns one shape of the scene into solids: one, or one for each layer of a layout.
struct Placer {
  Imports& imports;
  const Affine& map;
  const std::string& path;

  template <class Plain>
  std::vector<Solid> operator()(const Plain& shape) const {
    return {place(shape, map)};
  }

  std::vector<Solid> operator()(const Box& box) const {
    if (flat_axes(bounds_between(box.min, box.max)) > 1 && !map.keeps_axes()) {
      throw InputError(path, "a box that is only a line must stay along an axis; use a cylinder");
    }
    return {place(box, map)};
  }

  std::vector<Solid> operator()(const Polygon& polygon) const {
    double largest = std::numeric_limits<float>::min();
    for (const Loops& loops : {Loops{polygon.points}, polygon.holes}) {
      for (const Loop& loop : loops) {
        for (const auto& [x, y] : loop) largest = std::max({largest, std::abs(x), std::abs(y)});
      }
    }
    const double resolution = std::ldexp(1.0, std::ilogb(largest) - 38);
    Loops loops = merge_polygons({polygon.points}, polygon.holes, resolution, 16 * resolution);
    if (loops.empty()) {
      throw InputError(path + ".points", "they enclose no area, or the holes take all of it");
    }
    return {extrude(std::make_shared<Outline>(std::move(loops)), 1, polygon,
                    map * Affine::along_axis(polygon.axis))};
  }

  std::vector<Solid> operator()(const StlImport& stl) const {
    return {imports.solid_of(stl, map, path)};
  }

  std::vector<Solid> operator()(const GdsiiImport& layout) const {
    std::vector<Solid> solids;
    for (std::size_t n = 0; n < layout.layers.size(); ++n) {
      const auto [outline, unit] = imports.outline_of(layout, n, path);
      solids.emplace_back(extrude(outline, unit, layout.layers[n], map));
    }
    return solids;
  }
};

template <class Placed>
double solids_in(const Placed& placed) {
  const auto* layout = std::get_if<GdsiiImport>(&placed.shape);
  double count = layout != nullptr ? static_cast<double>(layout->layers.size()) : 1;
  for (const Repeat& repeat : placed.array) count *= static_cast<double>(repeat.count);
  return count;
}

void check_solid_count(const std::vector<Object>& objects) {
  double total = 0;
  for (std::size_t n = 0; n < objects.size(); ++n) {
    double each = 1;
    for (const Cutout& cutout : objects[n].subtract) each += solids_in(cutout);
    total += each * solids_in(objects[n]);
    if (total <= kMaxSolids) continue;
    throw InputError(
        item_path("objects", n),
        fmt::format("with its arrays the scene has {:.6g} shapes, and the limit is {:.0f}", total,
                    kMaxSolids));
  }
}

double corners_in(const Solid& solid) {
  const auto* extrusion = std::get_if<Extrusion>(&solid);
  const auto* outline =
      extrusion != nullptr ? std::get_if<OutlineSection>(&extrusion->section) : nullptr;
  if (outline == nullptr) return 0;
  double corners = 0;
  for (const Loop& loop : (*outline)->loops()) corners += static_cast<double>(loop.size());
  return corners;
}

// Copies share an outline, but each goes over all of it to find its own bounds.
void check_corner_count(const std::vector<Part>& parts) {
  double total = 0;
  for (const Part& part : parts) {
    double each = corners_in(part.solid);
    for (const Solid& cutout : part.cutouts) each += corners_in(cutout);
    total += each * static_cast<double>(part.offsets.size());
    if (total <= kMaxCopiedCorners) continue;
    throw InputError(
        part.path,
        fmt::format(
            "with its arrays the scene's outlines have {:.3g} corners, and the limit is {:.0f}",
            total, kMaxCopiedCorners));
  }
}

std::vector<Vec3> offsets_of(const std::vector<Repeat>& array) {
  std::vector<Vec3> offsets{Vec3{}};
  for (const Repeat& repeat : array) {
    const std::size_t before = offsets.size();
    for (int copy = 1; copy < repeat.count; ++copy) {
      for (std::size_t n = 0; n < before; ++n) offsets.push_back(offsets[n] + copy * repeat.step);
    }
  }
  return offsets;
}

std::vector<Solid> solids_of(const ShapeSpec& shape, const Affine& map, Imports& imports,
                             const std::string& path) {
  if (!std::isnormal(map.determinant()) || !std::isnormal(map.inverse().determinant())) {
    throw InputError(path + ".transform.scale", "it is too large or too small to work with");
  }
  return std::visit(Placer{imports, map, path}, shape);
}

std::vector<Solid> cutouts_of(const Object& object, Imports& imports, const std::string& path) {
  const Affine outer = Affine::of(object.transform);
  std::vector<Solid> solids;
  for (std::size_t n = 0; n < object.subtract.size(); ++n) {
    const Cutout& cutout = object.subtract[n];
    const std::string own = item_path(path + ".subtract", n);
    if (const auto* stl = std::get_if<StlImport>(&cutout.shape); stl != nullptr && stl->sheet) {
      throw InputError(own + ".sheet", "only a volume can be subtracted");
    }
    const Affine map = outer * Affine::of(cutout.transform);
    for (const Solid& solid : solids_of(cutout.shape, map, imports, own)) {
      for (const Vec3& offset : offsets_of(cutout.array)) {
        solids.push_back(moved(solid, outer.turn(offset)));
      }
    }
  }
  return solids;
}

}  // namespace

Structure make_structure(const std::vector<Object>& objects) {
  check_solid_count(objects);
  Structure structure;
  Imports imports(structure.warnings);
  for (std::size_t n = 0; n < objects.size(); ++n) {
    const Object& object = objects[n];
    const std::string path = item_path("objects", n);
    const auto solids = solids_of(object.shape, Affine::of(object.transform), imports, path);
    const auto cutouts = cutouts_of(object, imports, path);
    for (std::size_t layer = 0; layer < solids.size(); ++layer) {
      Part part{n, path, "", object.material, solids[layer], cutouts, offsets_of(object.array)};
      if (const auto* layout = std::get_if<GdsiiImport>(&object.shape)) {
        part.path = item_path(path + ".layers", layer);
        part.material = layout->layers[layer].material.value_or(object.material);
      }
      part.label =
          object.name.empty() ? part.path : fmt::format("{} \"{}\"", part.path, object.name);
      structure.parts.push_back(std::move(part));
    }
  }
  check_corner_count(structure.parts);
  return structure;
}

Structure make_structure(const SceneSpec& scene) {
  Structure structure = make_structure(scene.objects);
  for (int n = 0; n < std::ssize(scene.designs); ++n) {
    const Design& design = scene.designs[n];
    const std::string path = item_path("designs", n);
    for (int side = 0; side < 2; ++side) {
      structure.parts.push_back({.path = path,
                                 .label = fmt::format("{} \"{}\"", path, design.name),
                                 .material = design.materials[side],
                                 .solid = place(Box{design.min, design.max}, Affine{}),
                                 .cutouts = {},
                                 .offsets = {Vec3{}},
                                 .design = side == 1 ? n : -1,
                                 .is_object = false});
    }
  }
  return structure;
}

}  // namespace yeescope
