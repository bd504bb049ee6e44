#pragma once

#include "viewport/surface_view.h"

namespace yeescope::gui {

/// A radiation pattern in 3D. Distance from the centre and colour both give the value.
class LobeView : public SurfaceView {
 public:
  LobeView() : SurfaceView(true) {}

  /// The map's axes are φ, round a whole turn, and θ, in degrees. The low end of its range lies at
  /// the centre, and the high end at a distance of 1. `note` goes under the picture.
  void set_pattern(FieldMap pattern, QString note);
  [[nodiscard]] const FieldMap& pattern() const { return pattern_; }

 private:
  FieldMap pattern_;
};

}  // namespace yeescope::gui
