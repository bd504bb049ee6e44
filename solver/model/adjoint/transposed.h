// Monitors and designs, taken apart into the computed Yee values that they stand on.
#pragma once

#include <complex>
#include <functional>
#include <vector>

#include "mesh/geometry.h"
#include "model/adjoint/goals.h"

namespace yeescope {

struct YeeValue {
  Component component{};
  YeeIndex index{};
  std::complex<double> weight;
};

/// A patch's point, or a channel's one point, is the sum of the values that are visited for it. A
/// lumped port's channels have none.
void for_each_read(const Model& model, const MonitorPart& part,
                   const std::function<void(Index point, const YeeValue&)>& visit);

/// Along one axis, those of the computed values whose cells reach into a design.
std::vector<int> designed_indices(const Geometry& geometry, int design, Component component,
                                  int axis);

}  // namespace yeescope
