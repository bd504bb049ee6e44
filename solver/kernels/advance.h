// The half step of one pack of cells. Every backend and schedule calls this, and differs only in
// how it fetches the neighbours, which is why they all give the same bits.
//
// A Pack is a backend's short vector along z. It has kWidth, load, store, fill, lane, the
// operators + − ×, and fma. Each rounds once: the build turns contraction off.
#pragma once

#include <array>

#include "kernels/cpml.h"
#include "kernels/medium.h"
#include "kernels/poles.h"
#include "kernels/terms.h"

namespace yeescope {

/// Everything that one field's half step reads, other than the state.
template <class Real>
struct Update {
  std::array<AxisTable<Real>, 3> axes;
  MediumTable<Real> medium;
  TermTable<Real> terms;
  PoleTable<Real> poles{};

  [[nodiscard]] YEE_HOST_DEVICE bool dispersive() const { return !poles.places.empty(); }
};

/// For each axis a, the components a + 1 and a + 2 of the other field, one cell along a: forward
/// for a half step of H, backward for one of E.
template <class Pack>
using Neighbours = std::array<std::array<Pack, 2>, 3>;

/// One pack at one step. A sweep looks these up early, or once for many packs.
template <class Pack>
struct Visit {
  std::array<Pack, 3> scale;
  Site site;
  Segment segment;
  int step = 0;       ///< Counted from the start of the batch.
  bool owner = true;  ///< False where a halo cell is recomputed.
  /// Whether it lies in each axis's absorbing layers. A constant false leaves their code out.
  std::array<bool, 3> layered{};
};

// With H stored as η₀H, and G the other field, both half steps have one form:
//   ∂ₐG    = (G(a + ½) − G(a − ½)) scaleₐ,   stretched in the absorbing layers
//   curl_x = ∂y Gz − ∂z Gy + deposits − ΔP,  and cyclically
//   F'     = keep F + gain curl
template <Field F, Dispersive Poles, class Pack, class Real, class Memory>
YEE_HOST_DEVICE void advance(const Layout& layout, const Update<Real>& update,
                             const Visit<Pack>& visit, const std::array<Pack, 3>& driver,
                             const Neighbours<Pack>& neighbours, Memory& memory,
                             std::array<Pack, 3>& field) {
  const Site& site = visit.site;
  std::array<std::array<Pack, 2>, 3> derivative;
  YEE_UNROLL
  for (int a = 0; a < 3; ++a) {
    YEE_UNROLL
    for (int term = 0; term < 2; ++term) {
      const Pack& here = driver[(a + 1 + term) % 3];
      const Pack& there = neighbours[a][term];
      derivative[a][term] = (F == kMagnetic ? there - here : here - there) * visit.scale[a];
    }
    if (visit.layered[a]) {
      absorb<F>(layout, update.axes[a], a, site, memory, derivative[a]);
    }
  }
  std::array<Pack, 3> curl;
  YEE_UNROLL
  for (int c = 0; c < 3; ++c) curl[c] = derivative[(c + 1) % 3][0] - derivative[(c + 2) % 3][1];

  const bool has_terms = visit.segment.has_terms();
  if (has_terms) deposit(update.terms, layout.row_index(site), site[2], visit.step, curl);
  if (Poles == Dispersive::maybe && visit.segment.has_poles()) {
    const PolePlace place = update.poles.places[layout.segment_index(site)];
    polarize(update.poles, place, site, visit.owner, field, curl);
  }
  respond(update.medium, visit.segment, site, curl, field);
  if (!has_terms) return;
  if (F == kElectric && visit.step == update.terms.kicked_step) {
    kick(update.terms, layout.row_index(site), site[2], field);
  }
  if (visit.owner) record(update.terms, layout.row_index(site), site[2], visit.step, field);
}

template <class Pack, class Real>
YEE_HOST_DEVICE std::array<Pack, 3> scales_at(const Update<Real>& update, const Site& site) {
  return {along<Pack>(0, update.axes[0].scale, site), along<Pack>(1, update.axes[1].scale, site),
          along<Pack>(2, update.axes[2].scale, site)};
}

constexpr std::array<bool, 3> layers_at(const Layout& layout, const Site& site) {
  return {layout.layers[0].contains(site[0]), layout.layers[1].contains(site[1]),
          layout.layers[2].contains(site[2])};
}

/// For a kernel that looks up nothing ahead.
template <class Pack, class Real>
YEE_HOST_DEVICE Visit<Pack> visit_at(const Layout& layout, const Update<Real>& update,
                                     const Site& site, int step, bool owner = true) {
  return {scales_at<Pack>(update, site), site, update.medium.segment(layout, site), step, owner,
          layers_at(layout, site)};
}

/// A field's three components, given the place of a cell in a record.
template <class Pack, class Real>
YEE_HOST_DEVICE std::array<Pack, 3> load_field(const Layout& layout, Field field, const Real* at) {
  return {Pack::load(at + layout.component(field, 0)), Pack::load(at + layout.component(field, 1)),
          Pack::load(at + layout.component(field, 2))};
}

template <class Pack, class Real>
YEE_HOST_DEVICE void store_field(const Layout& layout, Field field, Real* at,
                                 const std::array<Pack, 3>& values) {
  YEE_UNROLL
  for (int c = 0; c < 3; ++c) values[c].store(at + layout.component(field, c));
}

}  // namespace yeescope
