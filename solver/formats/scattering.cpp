#include "formats/scattering.h"

#include <Eigen/Eigenvalues>
#include <Eigen/LU>

#include <algorithm>

namespace yeescope {
namespace {

using RowMajorMatrix =
    Eigen::Matrix<std::complex<double>, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

// SᴴS = A + jB has the eigenvalues of the real [A −B; B A], each twice.
Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> powers_of(const SMatrix& s, int columns,
                                                         int wanted) {
  const auto matrix = RowMajorMatrix::Map(s.data(), std::ssize(s) / columns, columns);
  const Eigen::MatrixXcd power = matrix.adjoint().lazyProduct(matrix);
  Eigen::MatrixXd real(2 * columns, 2 * columns);
  real << power.real(), -power.imag(), power.imag(), power.real();
  return Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd>(real, wanted);
}

}  // namespace

// With v = a + b and i = a − b, the input is a − Db and the output a + Db, where D is 1 at a port
// that takes a current and −1 at the others. So  S = D (M + 1)⁻¹ (M − 1).
std::optional<SMatrix> to_scattering(const SMatrix& normalised, std::span<const PortInput> inputs) {
  const auto ports = std::ssize(inputs);
  Eigen::MatrixXcd sum = RowMajorMatrix::Map(normalised.data(), ports, ports);
  Eigen::MatrixXcd difference = sum;
  sum.diagonal().array() += 1;
  difference.diagonal().array() -= 1;
  SMatrix values(normalised.size());
  auto s = RowMajorMatrix::Map(values.data(), ports, ports);
  s = Eigen::MatrixXcd(sum.partialPivLu().solve(difference));
  for (int port = 0; port < ports; ++port) {
    if (inputs[port] == PortInput::voltage) s.row(port) *= -1;
  }
  if (!s.allFinite()) return std::nullopt;
  return values;
}

SMatrix out_over_in(const SMatrix& out, const SMatrix& in, int experiments) {
  // Read by columns, each is its own transpose.
  const auto transposed = [&](auto& values) {
    return Eigen::MatrixXcd::Map(values.data(), experiments, std::ssize(values) / experiments);
  };
  SMatrix s(out.size());
  transposed(s) = Eigen::MatrixXcd(
      Eigen::MatrixXcd(transposed(in)).partialPivLu().solve(Eigen::MatrixXcd(transposed(out))));
  return s;
}

// v = √Z (a + b) and i = (a − b) / √Z give the new waves (v ± R i) / 2√R.
SMatrix renormalised(const SMatrix& s, std::span<const std::complex<double>> from,
                     std::span<const double> to) {
  if (std::ranges::equal(from, to)) return s;
  const auto ports = static_cast<int>(to.size());
  SMatrix in(s.size());
  SMatrix out(s.size());
  for (int n = 0; n < ports * ports; ++n) {
    const std::complex<double> root = std::sqrt(from[n / ports] / to[n / ports]);
    const double a = n / ports == n % ports ? 1 : 0;
    in[n] = root * (a + s[n]) + (a - s[n]) / root;
    out[n] = root * (a + s[n]) - (a - s[n]) / root;
  }
  return out_over_in(out, in, ports);
}

double largest_gain(const SMatrix& s, int columns) {
  return std::sqrt(powers_of(s, columns, Eigen::EigenvaluesOnly).eigenvalues().maxCoeff());
}

std::vector<WavePair> waves_that_gain(const SMatrix& s, int ports, double limit) {
  const auto powers = powers_of(s, ports, Eigen::ComputeEigenvectors);
  std::vector<WavePair> pairs;
  for (int n = 2 * ports - 1; n >= 0 && powers.eigenvalues()[n] > limit * limit; n -= 2) {
    auto& [out, in] = pairs.emplace_back();
    for (int port = 0; port < ports; ++port) {
      in.emplace_back(powers.eigenvectors()(port, n), powers.eigenvectors()(ports + port, n));
    }
    out.resize(ports);
    for (int entry = 0; entry < ports * ports; ++entry) {
      out[entry / ports] += s[entry] * in[entry % ports] / std::sqrt(powers.eigenvalues()[n]);
    }
  }
  return pairs;
}

}  // namespace yeescope
