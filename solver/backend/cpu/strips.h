#pragma once

#include <limits>

#include "kernels/plane_step.h"

namespace yeescope::cpu {

/// Some rows of one plane, at one step.
struct Strip {
  int plane = 0;
  IndexRange rows;
  int step = 0;
  bool owner = true;
  int cells = std::numeric_limits<int>::max();  ///< It may stop short of the ends of the rows.
};

/// Takes a half step of a strip, with the widest vectors that this processor has. Meanwhile
/// it brings the same rows of the record `ahead` into the cache.
template <Field F, class Real>
void advance_strip(const Layout& layout, const Update<Real>& update,
                   const PlaneOperands<Real>& planes, const Strip& strip,
                   const Real* ahead = nullptr);

}  // namespace yeescope::cpu
