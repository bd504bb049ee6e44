#pragma once

#include <array>
#include <vector>

#include "mesh/geometry.h"

namespace yeescope {

/// What one Yee value sees.
struct Response {
  double constant = 1;  ///< Relative permittivity for E, and permeability for H.
  double conductivity = 0;
  bool metal = false;
};

Response response_of(const Substance& substance, Component component);

/// Subpixel averaging. It keeps buffers between calls, so each thread needs its own.
///
/// A cell is first sliced at the flat faces in it. The slices combine exactly for layered media: in
/// series along the component, and in parallel across it. A slice that a curved surface cuts takes
/// the diagonal of Kottke's tensor.
class Averager {
 public:
  explicit Averager(const Geometry& geometry) : geometry_(&geometry) {}

  /// `stack` holds at least what can be seen in the value's cell.
  Response at(const Stack& stack, Component component, const YeeIndex& index);

 private:
  struct Mixture;
  static constexpr int kDeepest = 4;

  void slice(int axis, const std::array<Interval, 2>& pieces);
  Mixture mix(const Bounds& box, int depth, Component component);
  std::pair<Response, double> blend_slice(const Bounds& box, Component component);

  const Geometry* geometry_;
  Stack cell_;
  std::array<Stack, kDeepest + 1> levels_;
  std::array<std::vector<Interval>, 3> slices_;
  std::vector<double> faces_;
};

}  // namespace yeescope
