#pragma once

#include <string>
#include <vector>

#include "mesh/structure/solid.h"

namespace yeescope {

inline constexpr double kMaxSolids = 250'000;
inline constexpr double kMaxCopiedCorners = 50'000'000;

/// An object, or one layer of a layout.
struct Part {
  std::size_t object = 0;
  std::string path;   ///< Such as `objects[2]`.
  std::string label;  ///< The path, and the object's name if it has one.
  std::string material;
  Solid solid;
  std::vector<Solid> cutouts;
  std::vector<Vec3> offsets;  ///< Those of its copies, of which there is at least one.
  /// A design is a box of its first material, under a box of its second that has its number here.
  int design = -1;
  bool is_object = true;
};

/// A scene's objects with their files read and their transforms applied, topmost last.
struct Structure {
  std::vector<Part> parts;
  std::vector<std::string> warnings;
};

/// Throws `InputError`.
Structure make_structure(const std::vector<Object>& objects);
/// With the designs on top.
Structure make_structure(const SceneSpec& scene);

}  // namespace yeescope
