#pragma once

#include <array>

#include "kernels/layout.h"

namespace yeescope {

/// One field's coefficients along one axis, by stored index.
template <class Real>
struct AxisTable {
  /// c Δt / Δ, negated for H. A zero makes a wall: nothing is coupled across it.
  DeviceView<const Real> scale;
  DeviceView<const Real> memory_keep;
  DeviceView<const Real> memory_gain;
};

/// A table's entries at a site: they vary across a pack only along z.
template <class Pack, class Real>
YEE_HOST_DEVICE Pack along(int axis, DeviceView<const Real> table, const Site& site) {
  return axis == 2 ? Pack::load(&table[site[2]]) : Pack::fill(table[site[axis]]);
}

/// CPML memory that is read from one plane and written to another, or to the same.
template <class Pack, class Real>
struct PlaneMemory {
  Plane<Real> from;
  Plane<Real> to;

  [[nodiscard]] YEE_HOST_DEVICE Pack recall(int axis, int /*term*/, int offset) const {
    return Pack::load(from.memory(axis) + offset);
  }
  YEE_HOST_DEVICE void keep(int axis, int /*term*/, int offset, const Pack& value) const {
    value.store(to.memory(axis) + offset);
  }
};

// Stretches both derivatives along an axis by recursive convolution:
//   ψ' = keep ψ + gain ∂G,   ∂G ← ∂G + ψ'
template <Field F, class Pack, class Real, class Memory>
YEE_HOST_DEVICE void absorb(const Layout& layout, const AxisTable<Real>& table, int axis,
                            const Site& site, Memory& memory, std::array<Pack, 2>& derivative) {
  const int first = layout.memory(F, axis, site);
  const std::array offset{first, first + layout.memory_size(axis)};
  const std::array before{memory.recall(axis, 0, offset[0]), memory.recall(axis, 1, offset[1])};
  const Pack keep = along<Pack>(axis, table.memory_keep, site);
  const Pack gain = along<Pack>(axis, table.memory_gain, site);
  YEE_UNROLL
  for (int term = 0; term < 2; ++term) {
    const Pack after = fma(keep, before[term], gain * derivative[term]);
    memory.keep(axis, term, offset[term], after);
    derivative[term] = derivative[term] + after;
  }
}

}  // namespace yeescope
