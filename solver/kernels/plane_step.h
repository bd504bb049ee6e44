// The half step of a pack whose neighbours are all in memory.
#pragma once

#include "kernels/advance.h"

namespace yeescope {

/// The planes that the half step of one plane touches. In place, the first three are the same.
template <class Real>
struct PlaneOperands {
  Plane<Real> from;
  Plane<Real> to;
  const Real* driver;         ///< The record that holds the other field in this plane,
  const Real* driver_beside;  ///< and in the next plane for H, or the previous one for E.
};

/// The pack one cell along z from the one at `k` of `row`, round the seam of the axis.
template <Field F, class Pack, class Real>
YEE_HOST_DEVICE Pack z_neighbour(const Layout& layout, const Real* row, int k, const Pack& here) {
  if constexpr (requires { Pack::load_unaligned(row); }) {
    const bool at_seam = F == kElectric ? k == 0 : k + Pack::kWidth >= layout.depth;
    if (!at_seam) return Pack::load_unaligned(row + k + (F == kElectric ? -1 : 1));
  }
  if constexpr (F == kElectric) {
    return here.shifted_up(row[(k == 0 ? layout.depth : k) - 1]);
  } else {
    const int last = layout.depth - 1 - k;
    if (last >= Pack::kWidth) return here.shifted_down(row[k + Pack::kWidth]);
    return here.shifted_down(0).with_lane(last, row[0]);
  }
}

template <Field F, Dispersive Poles = Dispersive::maybe, class Pack, class Real>
YEE_HOST_DEVICE void advance_in_plane(const Layout& layout, const Update<Real>& update,
                                      const PlaneOperands<Real>& planes, const Visit<Pack>& visit) {
  const auto [i, j, k] = visit.site;
  const int next_j = j + 1 == layout.rows ? 0 : j + 1;
  const int previous_j = (j == 0 ? layout.rows : j) - 1;
  const int cell = layout.cell(visit.site);
  const int cell_beside = layout.cell({i, F == kMagnetic ? next_j : previous_j, k});
  const int x = layout.component(other(F), 0);
  const int y = layout.component(other(F), 1);
  const int z = layout.component(other(F), 2);
  const Real* row = planes.driver + (cell - k);

  const auto driver = load_field<Pack>(layout, other(F), planes.driver + cell);
  const Neighbours<Pack> neighbours{{
      {Pack::load(planes.driver_beside + y + cell), Pack::load(planes.driver_beside + z + cell)},
      {Pack::load(planes.driver + z + cell_beside), Pack::load(planes.driver + x + cell_beside)},
      {z_neighbour<F>(layout, row + x, k, driver[0]),
       z_neighbour<F>(layout, row + y, k, driver[1])},
  }};
  auto field = load_field<Pack>(layout, F, planes.from.record + cell);
  PlaneMemory<Pack, Real> memory{planes.from, planes.to};
  advance<F, Poles>(layout, update, visit, driver, neighbours, memory, field);
  store_field(layout, F, planes.to.record + cell, field);
}

template <Field F, class Real>
YEE_HOST_DEVICE PlaneOperands<Real> in_place(const Layout& layout, const State<Real>& state,
                                             int i) {
  const Plane<Real> plane = state.plane(layout, i);
  return {plane, plane, plane.record, state.record(layout, F == kMagnetic ? i + 1 : i - 1)};
}

/// For a half step of E from one copy of the state to another, which has the new H already.
template <class Real>
YEE_HOST_DEVICE PlaneOperands<Real> between_copies(const Layout& layout, const State<Real>& from,
                                                   const State<Real>& to, int i) {
  PlaneOperands<Real> planes = in_place<kElectric>(layout, to, i);
  planes.from = from.plane(layout, i);
  return planes;
}

}  // namespace yeescope
