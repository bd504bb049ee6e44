// What the views show of a scene. Lengths are in the scene's unit.
#pragma once

#include <QColor>
#include <QLineF>
#include <QString>
#include <memory>
#include <unordered_map>

#include "document/placement.h"
#include "preview/vetting.h"

namespace yeescope::gui {

class SolidMesh;

/// An object, or the layers of a layout that share a material.
struct Solid {
  JsonPath item;
  std::shared_ptr<const SolidMesh> mesh;
  QColor colour;
  bool is_metal = false;
};

/// A source, a port, a monitor, a wire, or anything else that has a place and no volume to fill.
struct Marker {
  JsonPath item;
  QString label;
  QColor colour;
  Placement placement;
};

struct Drawing {
  Box3 domain{{-1, -1, -1}, {1, 1, 1}};
  QString unit{};
  double unit_size = 1;
  std::array<std::array<std::string, 2>, 3> boundaries{};  ///< By axis and side; none in a room.
  std::array<std::string, 3> symmetry{};
  std::vector<Solid> solids{};
  std::vector<Marker> markers{};

  [[nodiscard]] Box3 bounds_of(const std::set<JsonPath>& items) const;
  /// Where a plane cuts the solids, along its two axes in rising order. All is in metres.
  [[nodiscard]] std::vector<QLineF> outlines(int normal, double position) const;
};

/// Makes drawings, and keeps the meshes of the objects that stay the same between them.
class Draughtsman {
 public:
  /// If nothing of the scene could be parsed, the solids are those of the last drawing.
  Drawing draw(const Json& scene, const Vetting& vetting, const std::filesystem::path& folder);

 private:
  void draw_wall(const Json& scene, const SceneSpec& parsed, const std::filesystem::path& folder);
  void draw_solids(const Json& scene, const std::vector<Object>& objects, const Vetting& vetting,
                   const std::filesystem::path& folder);

  std::unordered_map<std::string, std::shared_ptr<const SolidMesh>> meshes_;
  std::vector<Solid> solids_;
};

}  // namespace yeescope::gui
