// The pixels of a thresholded design that hold its second material, as geometry.
#pragma once

#include "formats/gdsii_writer.h"
#include "formats/stl.h"
#include "mesh/design_region.h"

namespace yeescope {

/// The lowest plane of pixels along z is layer 1.
std::vector<gdsii::Rectangle> rectangles_of(const DesignRegion& region,
                                            std::span<const double> pixels);

/// A closed surface, in units of so many metres.
std::vector<Triangle> surface_of(const DesignRegion& region, std::span<const double> pixels,
                                 double unit);

}  // namespace yeescope
