// The kernels that a backend runs, each named by its arguments.
#pragma once

#include <array>
#include <variant>

#include "kernels/advance.h"
#include "kernels/bloch.h"
#include "kernels/correlate.h"
#include "kernels/coupled.h"
#include "kernels/dense.h"
#include "kernels/energy.h"
#include "kernels/lumped.h"
#include "kernels/patches.h"
#include "kernels/tiling.h"

namespace yeescope {

/// Half a step of some planes, in place.
template <class Real>
struct HalfStepArgs {
  Layout layout;
  Field field = kElectric;
  Update<Real> update;
  State<Real> state;
  IndexRange planes;
  int step = 0;
};

/// Whole steps of some planes, from one copy of the state to the other. It reads `steps` planes
/// beyond each end, and recomputes what it needs there.
template <class Real>
struct SweepArgs {
  Layout layout;
  std::array<Update<Real>, 2> updates;
  State<Real> from;
  State<Real> to;
  IndexRange planes;
  int step = 0;
  int steps = 1;
  Tiling tiling;             ///< For a GPU.
  DeviceView<Real> scratch;  ///< For a CPU: `sweep_scratch` values for each thread.
};

/// A CPU thread keeps the last two planes of each step of a sweep.
constexpr Index sweep_scratch(const Layout& layout, int steps) {
  return Index{2} * steps * (Index{layout.record} + layout.x_memory_record());
}

using Launch =
    std::variant<HalfStepArgs<float>, HalfStepArgs<double>, SweepArgs<float>, SweepArgs<double>,
                 SampleArgs<float>, SampleArgs<double>, SpectrumArgs<float>, SpectrumArgs<double>,
                 EnergyArgs<float>, EnergyArgs<double>, HaloTurnArgs<float>, HaloTurnArgs<double>,
                 GhostArgs<float>, GhostArgs<double>, SeamStepArgs<float>, SeamStepArgs<double>,
                 CoupledArgs<float>, CoupledArgs<double>, DenseArgs<float>, DenseArgs<double>,
                 LumpedArgs<float>, LumpedArgs<double>, CorrelateArgs<float>, CorrelateArgs<double>,
                 SpectralProductArgs<float>, SpectralProductArgs<double>>;

}  // namespace yeescope
