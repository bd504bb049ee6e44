#include "preview/drawing.h"

#include <bit>

#include "document/relevance.h"
#include "forms/colours.h"
#include "forms/labels.h"
#include "preview/solid_mesh.h"
#include "yeescope/error.h"
#include "yeescope/wall.h"

namespace yeescope::gui {
namespace {

// All that an object's surface depends on.
std::string mesh_key(const JsonPath& kind, Json object, const Numbers& numbers,
                     const std::filesystem::path& folder) {
  object.erase("name");
  object.erase("material");
  visit_leaves(*type_at({}, kind), object, [&](const Type& type, Json& value) {
    if (!value.is_string()) return;
    if (is_numeric(type)) value = numbers.number(value).value_or(0);
    if (type.subject != Subject::file) return;
    std::error_code error;
    const std::filesystem::path file = folder / text_of(value);
    value = {std::filesystem::hash_value(file),
             std::filesystem::last_write_time(file, error).time_since_epoch().count()};
  });
  return object.dump() + numbers.symbol(Quantity::length).toStdString();
}

std::vector<Object> split_by_material(const Object& object) {
  const auto* layout = std::get_if<GdsiiImport>(&object.shape);
  if (layout == nullptr) return {object};
  std::vector<Object> parts;
  for (const GdsiiLayer& layer : layout->layers) {
    const std::string material = layer.material.value_or(object.material);
    auto part = std::ranges::find(parts, material, &Object::material);
    if (part == parts.end()) {
      part = parts.insert(part, object);
      part->material = material;
      std::get<GdsiiImport>(part->shape).layers.clear();
    }
    std::get<GdsiiImport>(part->shape).layers.push_back(layer);
  }
  return parts;
}

void add_markers(const Json& scene, const Numbers& numbers, const JsonPath& list,
                 std::vector<Marker>& markers) {
  const Json& items = value_at(scene, list);
  if (!items.is_structured()) return;
  for (const auto& entry : items.items()) {
    if (!entry.value().is_object()) continue;
    const JsonPath path = child_of(list, entry.key());
    const Placement placement = placement_of(scene, numbers, path);
    if (placement.bounds().empty()) continue;
    // What a setting holds, such as the grid's finer regions, stands for the setting.
    const bool is_own = list.size() == 1;
    markers.push_back({is_own ? path : JsonPath{list[0]},
                       is_own ? label_of(scene, path) : title_of(list.back()).toLower(),
                       collection_colour(list[0]), placement});
  }
}

// The box round the wall stands in for a domain.
void furnish_room(Json scene, const Numbers& numbers, Drawing& drawing) {
  if (!drawing.solids.empty()) drawing.domain = drawing.solids[0].mesh->bounds();
  scene["domain"] = {{"min", drawing.domain.min}, {"max", drawing.domain.max}};
  add_markers(scene, numbers, {"monitors"}, drawing.markers);
  if (const auto source = numbers.point(value_at(scene, {"room", "source"}))) {
    drawing.markers.push_back(
        {{"room"}, "source", collection_colour("sources"), {.points = {{{"source"}, *source}}}});
  }
}

}  // namespace

Box3 Drawing::bounds_of(const std::set<JsonPath>& items) const {
  Box3 box = items.contains({"domain"}) ? domain : Box3{};
  for (const Solid& solid : solids) {
    if (items.contains(solid.item)) box.add(solid.mesh->bounds());
  }
  for (const Marker& marker : markers) {
    if (items.contains(marker.item)) box.add(marker.placement.bounds());
  }
  return box;
}

std::vector<QLineF> Drawing::outlines(int normal, double position) const {
  // A plane on a face of the domain cuts what lies within.
  const double slack = 1e-6 * domain.size()[normal];
  const double inside =
      std::clamp(position / unit_size, domain.min[normal] + slack, domain.max[normal] - slack);
  std::vector<Vec3> ends;
  for (const Solid& solid : solids) solid.mesh->add_section(normal, inside, ends);
  const auto [u, v] = section_axes(normal);
  std::vector<QLineF> lines;
  for (std::size_t n = 1; n < ends.size(); n += 2) {
    lines.emplace_back(QPointF(ends[n - 1][u], ends[n - 1][v]) * unit_size,
                       QPointF(ends[n][u], ends[n][v]) * unit_size);
  }
  return lines;
}

Drawing Draughtsman::draw(const Json& scene, const Vetting& vetting,
                          const std::filesystem::path& folder) {
  const Numbers numbers(scene);
  if (const std::optional<Scene>& parsed = vetting.scene()) {
    parsed->spec().room ? draw_wall(scene, parsed->spec(), folder)
                        : draw_solids(scene, parsed->spec().objects, vetting, folder);
  }
  Drawing drawing{.domain = domain_box(scene, numbers),
                  .unit = numbers.symbol(Quantity::length),
                  .unit_size = numbers.unit(Quantity::length),
                  .solids = solids_};
  if (is_room(scene)) {
    furnish_room(scene, numbers, drawing);
    return drawing;
  }
  for (int a = 0; a < 3; ++a) {
    drawing.boundaries[a] = {boundary_type(scene, a, 0), boundary_type(scene, a, 1)};
    drawing.symmetry[a] = text_of(value_at(scene, {"boundaries", "symmetry", {"xyz"[a]}}));
  }
  for (const Key& key : scene_type().keys) {
    if (is_collection(key) && key.name != "objects") {
      add_markers(scene, numbers, {key.name}, drawing.markers);
    }
    for (const Key& inner : key.type->keys) {
      if (is_collection(inner)) {
        add_markers(scene, numbers, {key.name, inner.name}, drawing.markers);
      }
    }
  }
  return drawing;
}

void Draughtsman::draw_wall(const Json& scene, const SceneSpec& parsed,
                            const std::filesystem::path& folder) {
  const Numbers numbers(scene);
  const std::string key = mesh_key({"room"}, member_of(scene, "room"), numbers, folder);
  std::shared_ptr<const SolidMesh> mesh = meshes_[key];
  try {
    if (!mesh) {
      mesh = std::make_shared<SolidMesh>(wall_surface(parsed), numbers.unit(Quantity::length));
    }
  } catch (const InputError&) {
    return;  // The plan reports it.
  }
  meshes_ = {{key, mesh}};
  solids_ = {{{"room"}, mesh, QColor(0x8fb4d9)}};
}

void Draughtsman::draw_solids(const Json& scene, const std::vector<Object>& objects,
                              const Vetting& vetting, const std::filesystem::path& folder) {
  const Numbers numbers(scene);
  const MaterialColours colours(scene);
  // The more objects, the coarser each. Powers of two keep that from changing with every new one.
  constexpr std::size_t kTrianglesInAll = 600'000;
  const std::size_t triangles = std::bit_floor(kTrianglesInAll / (objects.size() + 1));
  auto known = std::exchange(meshes_, {});
  solids_.clear();
  std::size_t n = 0;
  for (const Object& object : objects) {
    const JsonPath item = vetting.original(child_of({"objects"}, n++));
    const std::string object_key =
        mesh_key({"objects", "0"}, value_at(scene, item), numbers, folder);
    const std::vector<Object> parts = split_by_material(object);
    for (const Object& part : parts) {
      const std::string key =
          object_key + std::to_string(triangles) + (parts.size() > 1 ? part.material : "");
      std::shared_ptr<const SolidMesh>& mesh = known[key];
      try {
        if (!mesh) {
          mesh = std::make_shared<SolidMesh>(surface_of(part, triangles),
                                             numbers.unit(Quantity::length));
        }
      } catch (const InputError&) {
        continue;  // The plan reports it.
      }
      meshes_[key] = mesh;
      // An unknown material has been replaced in what was parsed.
      const std::string material = part.material == object.material
                                       ? text_of(value_at(scene, child_of(item, "material")))
                                       : part.material;
      solids_.push_back({item, mesh, colours.of(material), colours.is_metal(material)});
    }
  }
}

}  // namespace yeescope::gui
