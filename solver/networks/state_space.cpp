#include "networks/state_space.h"

#include <algorithm>

namespace yeescope::networks {

// The wave a = e / 2√R into each port drives a state x for each pole p, which is complex if p is.
// With h = step / 2, and x's value m within the step:
//   m = (x + h a) / (1 − h p),   x' = 2 m − x
//   b = D a + Σ Re(r m), twice for a pair,   i = (a − b) / √R
SteppedNetwork step_model(const RationalModel& model, const std::vector<double>& reference,
                          double step, double seconds) {
  const int order = order_of(model.poles);
  const int first_port = order * model.ports;
  SteppedNetwork network{.reference = reference, .matrices = {{}}};
  SteppedNetwork::Matrix& matrix = network.matrices[0];
  for (int in = 0; in < model.ports; ++in) {
    const double wave = 0.5 / std::sqrt(reference[in]);
    std::vector<double> through(model.ports);
    int fraction = 0;
    for (const Complex pole : model.poles) {
      const int size = pole.imag() > 0 ? 2 : 1;
      const int state = in * order + fraction;
      const Complex from_state = 1.0 / (1.0 - step / 2 * pole);
      const Complex from_wave = step / 2 * from_state;
      const auto add_row = [&](int row, Complex factor) {
        matrix.push_back({row, state, factor.real()});
        if (size == 2) matrix.push_back({row, state + 1, -factor.imag()});
      };
      for (int part = 0; part < size; ++part) {
        const Complex taken = part == 0 ? Complex(1) : Complex(0, -1);
        add_row(state + part, taken * (2.0 * from_state - 1.0));
        matrix.push_back({state + part, first_port + in, (2 * wave * taken * from_wave).real()});
      }
      double strongest = 0;
      for (int out = 0; out < model.ports; ++out) {
        const fit::Column& amounts = model.amounts[out * model.ports + in];
        const Complex residue =
            1.0 * size * Complex(amounts[fraction], size == 2 ? amounts[fraction + 1] : 0);
        add_row(first_port + out, -residue * from_state / std::sqrt(reference[out]));
        through[out] += (residue * from_wave).real();
        strongest = std::max(strongest, std::abs(residue));
      }
      // What it would give out by itself, but no more than it can have taken in.
      const double rate = -2 * pole.real();
      const double storage = std::min(strongest * strongest / rate, rate) * seconds / step;
      network.states.resize(state + size, {.storage = storage});
      fraction += size;
    }
    for (int out = 0; out < model.ports; ++out) {
      const double back = through[out] + model.amounts[out * model.ports + in].back();
      matrix.push_back({first_port + out, first_port + in,
                        ((out == in ? 1 : 0) - back) * wave / std::sqrt(reference[out])});
    }
  }
  return network;
}

}  // namespace yeescope::networks
