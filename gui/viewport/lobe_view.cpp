#include "viewport/lobe_view.h"

#include "document/placement.h"

namespace yeescope::gui {

// The last φ is the first again, and shares its points so that no seam shows.
void LobeView::set_pattern(FieldMap pattern, QString note) {
  pattern_ = std::move(pattern);
  const auto& [phi, theta] = pattern_.coordinates;
  const auto round = std::uint32_t(phi.size() - 1);
  Surface surface;
  FieldMap at_points = pattern_;
  at_points.values.clear();
  for (std::uint32_t row = 0; row < theta.size(); ++row) {
    for (std::uint32_t column = 0; column < round; ++column) {
      const double reach = pattern_.range.fraction(
          at_points.values.emplace_back(pattern_.values[row * phi.size() + column]));
      surface.points.push_back(
          plus({}, direction_at(theta[row], phi[column]), reach > 0 ? std::min(reach, 1.0) : 0));
      if (row == 0) continue;
      const std::uint32_t here = row * round + column;
      const std::uint32_t next = row * round + (column + 1) % round;
      surface.triangles.push_back({here - round, here, next});
      surface.triangles.push_back({here - round, next, next - round});
    }
  }
  set_surface(surface, std::move(at_points), std::move(note));
}

}  // namespace yeescope::gui
