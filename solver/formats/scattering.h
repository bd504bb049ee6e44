// Scattering matrices. Like all circuit quantities, their phasors use exp(+jωt).
#pragma once

#include <complex>
#include <optional>
#include <span>
#include <vector>

namespace yeescope {

/// N × N values, row by row: the wave out of port i for one into port j is at i N + j, from 0.
using SMatrix = std::vector<std::complex<double>>;

/// What a Z, Y or hybrid matrix takes in at a port. It gives out the other.
enum class PortInput : unsigned char { current, voltage };

/// Of such a matrix, in v / √R and i √R for each port's reference R. There is none if S is
/// infinite.
std::optional<SMatrix> to_scattering(const SMatrix& normalised, std::span<const PortInput> inputs);

/// B A⁻¹, where each column of A has the waves into some ports in one experiment, and that of B the
/// waves out of any number. It is not finite if A is singular.
SMatrix out_over_in(const SMatrix& out, const SMatrix& in, int experiments);

/// The same network, between other references.
SMatrix renormalised(const SMatrix& s, std::span<const std::complex<double>> from,
                     std::span<const double> to);

/// The largest singular value: at most 1 in a passive network.
/// It may have fewer columns than rows.
double largest_gain(const SMatrix& s, int columns);

/// Of unit length, with S in = gain · out.
struct WavePair {
  std::vector<std::complex<double>> out;
  std::vector<std::complex<double>> in;
};

/// Those of the singular values above a limit.
std::vector<WavePair> waves_that_gain(const SMatrix& s, int ports, double limit);

}  // namespace yeescope
