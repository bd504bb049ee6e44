#include "document/placement.h"

#include <QtMath>

namespace yeescope::gui {
namespace {

const Type* record_at(const Json& scene, const JsonPath& item) {
  const Type* type = type_at(scene, item);
  return type == nullptr ? nullptr : &option_for(*type, value_at(scene, item));
}

bool is_point_type(const Type& type) {
  return is_tuple(type) && type.max_items == 3 && type.parts[0]->quantity == Quantity::length;
}

// The places in an item that hold a position. Other triples of lengths are sizes or steps.
std::vector<JsonPath> point_keys(const Type& record, const Json& value) {
  std::vector<JsonPath> paths;
  for (const char* name :
       {"min", "max", "position", "center", "from", "to", "focus", "near", "source"}) {
    const Key* key = find_key(record, value, name);
    if (key != nullptr && is_point_type(*key->type) && value.contains(name)) {
      paths.push_back({name});
    }
  }
  const Key* list = find_key(record, value, "points");
  if (list != nullptr && list->type->kind == Kind::list && is_point_type(*list->type->parts[0])) {
    for (std::size_t n = 0; n < member_of(value, "points").size(); ++n) {
      paths.push_back(child_of({"points"}, n));
    }
  }
  return paths;
}

// A vector, a word such as "+z", or the angles `theta` and `phi`.
std::optional<Vec3> direction_in(const Json& value, const Numbers& numbers) {
  const std::string word = text_of(value);
  if (word.size() == 2 && word[1] >= 'x' && word[1] <= 'z') {
    return along_axis(word[1] - 'x', word[0] == '-' ? -1 : 1);
  }
  if (const std::optional<double> theta = numbers.number(member_of(value, "theta"))) {
    return direction_at(*theta, numbers.number(member_of(value, "phi")).value_or(0));
  }
  const std::optional<Vec3> vector = numbers.point(value);
  if (!vector || length_of(*vector) == 0) return std::nullopt;
  return plus({}, *vector, 1 / length_of(*vector));
}

// The plane of incidence holds the direction and a plane's normal, or for a box z. Head on, it
// holds the axis that follows that one.
Vec3 polarization_of(bool is_s, const Vec3& direction, const Box3& region) {
  const Vec3 size = region.size();
  const int normal = int(std::ranges::find(size.begin(), size.end() - 1, 0.0) - size.begin());
  Vec3 s = cross_product(along_axis(normal), direction);
  s = length_of(s) < 1e-9 ? along_axis((normal + 2) % 3) : plus({}, s, 1 / length_of(s));
  return is_s ? s : cross_product(s, direction);
}

void add_reaches(const Json& value, const Numbers& numbers, Placement& placement) {
  const auto& points = placement.points;
  if (points.empty() || points.size() > 2) return;
  const std::string axis = text_of(member_of(value, "axis"));
  Vec3 spine = direction_in("+" + axis, numbers).value_or(along_axis(2));
  if (points.size() == 2) spine = minus(points[1].point, points[0].point);
  Vec3 outward =
      cross_product(along_axis(std::abs(spine[1]) < 0.9 * length_of(spine) ? 1 : 2), spine);
  if (length_of(outward) == 0) return;
  outward = plus({}, outward, 1 / length_of(outward));
  const auto add = [&](const char* key, const Vec3& from, const Vec3& direction) {
    if (const auto length = numbers.number(member_of(value, key))) {
      placement.reaches.push_back({key, plus(from, direction, *length), direction});
    }
  };
  for (const char* key : {"radius", "outer_radius"}) add(key, points[0].point, outward);
  add("inner_radius", points[0].point, minus({}, outward));
  add("end_radius", points.back().point, outward);
  if (points.size() == 1) add("height", points[0].point, plus({}, spine, 0.5));
}

// A polygon's corners are pairs, on the two axes other than its own.
void add_extrusion(const Json& value, const Numbers& numbers, const Vec3& offset,
                   Placement& placement) {
  const Vec3 up =
      direction_in("+" + text_of(member_of(value, "axis")), numbers).value_or(along_axis(2));
  const int axis = int(std::ranges::max_element(up) - up.begin());
  Box3 outline;
  for (const Json& pair : member_of(value, "points")) {
    if (!pair.is_array() || pair.size() != 2) return;
    Json triple = pair;
    triple.insert(triple.begin() + axis, 0);
    if (const auto corner = numbers.point(triple)) outline.add(plus(*corner, offset));
  }
  for (const char* key : {"top", "bottom"}) {
    const auto height = numbers.number(member_of(value, key));
    if (height && !outline.empty()) {
      placement.reaches.push_back({key, plus(outline.centre(), up, *height), up});
    }
  }
}

JsonPath translation_of(const JsonPath& item) {
  return child_of(child_of(item, "transform"), "translate");
}

}  // namespace

Box3 Placement::bounds() const {
  Box3 box = region.value_or(Box3{});
  for (const KeyPoint& each : points) box.add(each.point);
  return box;
}

Vec3 Placement::anchor() const {
  if (!region) return bounds().centre();
  if (!direction || std::ranges::min(region->size()) == 0) return region->centre();
  double back = Box3::kFar;
  for (int a = 0; a < 3; ++a) {
    back = std::min(back, region->size()[a] / 2 / std::abs((*direction)[a]));
  }
  return plus(region->centre(), *direction, -back);
}

Box3 domain_box(const Json& scene, const Numbers& numbers) {
  Box3 box;
  for (const char* key : {"min", "max"}) {
    if (const auto corner = numbers.point(value_at(scene, {"domain", key}))) box.add(*corner);
  }
  const Json& room = member_of(scene, "room");
  const double radius = numbers.number(member_of(room, "radius")).value_or(0);
  const Vec3 radii = numbers.point(member_of(room, "radii")).value_or(Vec3{radius, radius, radius});
  if (box.empty()) {
    const Vec3 centre = numbers.point(member_of(room, "center")).value_or(Vec3{});
    box = {minus(centre, radii), plus(centre, radii)};
  }
  return box.empty() || length_of(box.size()) == 0 ? Box3{{-1, -1, -1}, {1, 1, 1}} : box;
}

std::string boundary_type(const Json& scene, int axis, int side) {
  const std::string name(1, "xyz"[axis]);
  for (const std::string& key : {name + "-+"[side], name, std::string("default")}) {
    const Json& value = value_at(scene, {"boundaries", key});
    if (!value.is_null()) return text_of(value.is_object() ? member_of(value, "type") : value);
  }
  return "cpml";
}

Vec3 direction_at(double theta, double phi) {
  const double down = qDegreesToRadians(theta);
  const double round = qDegreesToRadians(phi);
  return {std::sin(down) * std::cos(round), std::sin(down) * std::sin(round), std::cos(down)};
}

Placement placement_of(const Json& scene, const Numbers& numbers, const JsonPath& item) {
  const Json& value = value_at(scene, item);
  const Json& transform = member_of(value, "transform");
  const Type* record = record_at(scene, item);
  if (record == nullptr || transform.contains("scale") || transform.contains("rotate")) return {};
  const Vec3 offset = numbers.point(member_of(transform, "translate")).value_or(Vec3{});

  Placement placement{.direction = direction_in(member_of(value, "direction"), numbers),
                      .polarization = direction_in(member_of(value, "polarization"), numbers),
                      .waist = numbers.number(member_of(value, "waist")),
                      .is_magnetic = member_of(value, "magnetic") == true};
  if (const Key* low = find_key(*record, value, "min");
      low != nullptr && is_point_type(*low->type)) {
    const Box3 domain = domain_box(scene, numbers);
    Box3 region;
    region.add(plus(numbers.point(member_of(value, "min")).value_or(domain.min), offset));
    region.add(plus(numbers.point(member_of(value, "max")).value_or(domain.max), offset));
    placement.region = region;
    const std::string word = text_of(member_of(value, "polarization"));
    if (placement.direction && (word == "s" || word == "p")) {
      placement.polarization = polarization_of(word == "s", *placement.direction, region);
    }
  }
  for (const JsonPath& key : point_keys(*record, value)) {
    const std::optional<Vec3> point = numbers.point(value_at(value, key));
    if (point && key[0] != "min" && key[0] != "max") {
      placement.points.push_back({key, plus(*point, offset)});
    }
  }
  add_reaches(value, numbers, placement);
  add_extrusion(value, numbers, offset, placement);
  return placement;
}

void shift_point(Json& scene, const JsonPath& path, const Vec3& by) {
  Json point = value_at(scene, path);
  if (point.is_null()) point = {0, 0, 0};
  if (!point.is_array() || point.size() != 3) return;
  for (std::size_t a = 0; a < 3; ++a) point[a] = shifted(point[a], by[a]);
  put_at(scene, path, std::move(point));
}

bool can_move(const Json& scene, const JsonPath& item) {
  const Type* record = record_at(scene, item);
  return record != nullptr && (type_at(scene, translation_of(item)) != nullptr ||
                               !point_keys(*record, value_at(scene, item)).empty());
}

void move_item(Json& scene, const JsonPath& item, const Vec3& by) {
  const Type* record = record_at(scene, item);
  if (record == nullptr || by == Vec3{}) return;
  const Json& value = value_at(scene, item);
  const std::vector<JsonPath> keys = point_keys(*record, value);
  if (type_at(scene, translation_of(item)) != nullptr &&
      (keys.empty() || value.contains("transform") || value.contains("subtract"))) {
    shift_point(scene, translation_of(item), by);
    return;
  }
  for (const JsonPath& key : keys) {
    JsonPath path = item;
    path.insert(path.end(), key.begin(), key.end());
    shift_point(scene, path, by);
  }
}

void move_face(Json& scene, const Numbers& numbers, const JsonPath& item, int axis, bool high,
               double by) {
  const char* key = high ? "max" : "min";
  if (by == 0) return;
  if (!numbers.point(value_at(scene, child_of(item, key)))) {
    put_at(scene, child_of(item, key), value_at(scene, {"domain", key}));
  }
  shift_point(scene, child_of(item, key), along_axis(axis, by));
}

}  // namespace yeescope::gui
