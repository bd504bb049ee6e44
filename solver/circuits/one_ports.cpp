#include "circuits/one_ports.h"

namespace yeescope {
namespace {

SteppedNetwork resistor(double conductance_with_reference) {
  return {.reference = {kUsualImpedance}, .matrices = {{{0, 0, conductance_with_reference}}}};
}

/// Three parts that share one quantity and add up the other: the current and the voltages of a
/// series load, or the voltage and the currents of a parallel one.
struct Chain {
  double loss = 0;       ///< R, or 1 / R.
  double inertia = 0;    ///< L, or C.
  double stiffness = 0;  ///< 1 / C, or 1 / L.
  bool is_series = true;
};

// For the shared m and the sum s, with the states p in the inertia and q in the stiffness:
//   s = loss m + (2 inertia / dt)(m − p) + q + (dt stiffness / 2) m
//   p' = 2 m − p,   q' = q + dt stiffness m
// In series, e = s + ρ m and i = m. In parallel, e / ρ = s + m / ρ and i = (e − m) / ρ.
SteppedNetwork step_chain(const Chain& chain, double dt) {
  const double own = chain.is_series ? kUsualImpedance : 1 / kUsualImpedance;
  const double total = own + chain.loss + 2 * chain.inertia / dt + dt * chain.stiffness / 2;
  const std::array shared{2 * chain.inertia / dt / total, -1 / total,
                          (chain.is_series ? 1 : own) / total};
  SteppedNetwork::Matrix matrix;
  for (int column = 0; column < 3; ++column) {
    const auto is = [&](int which) { return column == which ? 1.0 : 0.0; };
    const double m = shared[column];
    if (chain.inertia > 0) matrix.push_back({0, column, 2 * m - is(0)});
    matrix.push_back({1, column, is(1) + dt * chain.stiffness * m});
    matrix.push_back({2, column, chain.is_series ? m : own * (is(2) - m)});
  }
  return {.reference = {kUsualImpedance},
          .states = {{.storage = chain.inertia / 2},
                     {.storage = chain.stiffness > 0 ? 0.5 / chain.stiffness : 0}},
          .matrices = {matrix}};
}

double inverse_of(const std::optional<double>& value) { return value ? 1 / *value : 0; }

}  // namespace

// v = u + R i, and so i = (e − u) / 2R.
SteppedNetwork step_port(double resistance) {
  return {.reference = {resistance},
          .matrices = {{{0, 0, 0.5 / resistance}, {0, 1, -0.5 / resistance}}}};
}

SteppedNetwork step_load(const LumpedLoad& load, double dt) {
  if (load.form.value_or(LoadForm::series) == LoadForm::series) {
    if (load.capacitance == 0.0) return resistor(0);
    return step_chain(
        {load.resistance.value_or(0), load.inductance.value_or(0), inverse_of(load.capacitance)},
        dt);
  }
  if (load.resistance == 0.0 || load.inductance == 0.0) return resistor(1 / kUsualImpedance);
  return step_chain({inverse_of(load.resistance), load.capacitance.value_or(0),
                     inverse_of(load.inductance), false},
                    dt);
}

}  // namespace yeescope
