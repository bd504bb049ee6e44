// Where an item of the scene lies, read from the keys that scene types have in common, so that a
// new type is drawn and moved like those it resembles.
#pragma once

#include "document/box3.h"
#include "document/numbers.h"
#include "document/schema.h"

namespace yeescope::gui {

struct KeyPoint {
  JsonPath key;  ///< Within the item: `position`, `center`, `focus`, or the like.
  Vec3 point;
};

/// A length that is measured from a point: a radius, or the top of an extrusion.
struct KeyReach {
  std::string key;
  Vec3 end;
  Vec3 direction;  ///< How `end` moves as the key grows by 1.
};

struct Placement {
  std::optional<Box3> region{};  ///< `min` and `max`, which default to the domain's.
  std::vector<KeyPoint> points{};
  std::vector<KeyReach> reaches{};
  std::optional<Vec3> direction{};
  std::optional<Vec3> polarization{};
  std::optional<double> waist{};  ///< A beam's radius at its focus.
  bool is_magnetic = false;

  [[nodiscard]] Box3 bounds() const;
  /// Where its arrows stand: in the middle, or where a wave enters its box.
  [[nodiscard]] Vec3 anchor() const;
};

/// The domain, or else the box round a room's shape, or else a unit cube.
Box3 domain_box(const Json& scene, const Numbers& numbers);
/// The type of boundary on a face, such as `cpml`. `side` is 0 or 1.
std::string boundary_type(const Json& scene, int axis, int side);
/// The unit vector at two angles, in degrees: from +z, and from +x towards +y.
Vec3 direction_at(double theta, double phi);
/// It has neither region nor points if the item is scaled or rotated.
Placement placement_of(const Json& scene, const Numbers& numbers, const JsonPath& item);

/// An absent point counts as the origin.
void shift_point(Json& scene, const JsonPath& path, const Vec3& by);
bool can_move(const Json& scene, const JsonPath& item);
/// Shifts the item's own points if they are all that places it, and otherwise its translation.
void move_item(Json& scene, const JsonPath& item, const Vec3& by);
/// Shifts one face of an item's region.
void move_face(Json& scene, const Numbers& numbers, const JsonPath& item, int axis, bool high,
               double by);

}  // namespace yeescope::gui
