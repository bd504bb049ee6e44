#pragma once

#include <span>
#include <string>

#include "yeescope/spec/objects.h"

namespace yeescope::gdsii {

struct Rectangle {
  int layer = 0;
  Vec2 low{};  ///< In metres, as is the next.
  Vec2 high{};
};

/// A library of one cell. Its grid is 1 nm and its user unit 1 µm, unless the rectangles are too
/// small or too far out for those.
std::string file_of(const std::string& cell, std::span<const Rectangle> rectangles);

}  // namespace yeescope::gdsii
