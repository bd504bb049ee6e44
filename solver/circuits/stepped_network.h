// A linear N-port in discrete time.
#pragma once

#include <functional>
#include <vector>

namespace yeescope {

struct MatrixEntry {
  int row = 0;
  int column = 0;
  double value = 0;
};

// States x are at whole steps. All else is at the half step between, where a voltage or a current
// is the mean of its values at both ends. Port p has the voltage v and takes in the current i at
// its positive terminal, and is driven by e = v + reference[p] i. With the sources u and outputs y:
//   [x'; i; y] = M [x; e; u]
struct SteppedNetwork {
  using Matrix = std::vector<MatrixEntry>;  ///< At most one entry for each place.
  struct State {
    double initial = 0;
    double storage = 0;  ///< It holds storage · x² joules.
  };
  /// One of the matrices is M from this step on.
  struct Epoch {
    int step = 0;
    int matrix = 0;
  };

  std::vector<double> reference{};  ///< Ω, positive; one for each port.
  std::vector<State> states{};
  std::vector<std::function<double(double seconds)>> sources{};
  int outputs = 0;
  std::vector<Matrix> matrices{};  ///< Switches make more than one.
  std::vector<Epoch> epochs{{}};   ///< In order, the first from step 0.

  [[nodiscard]] int ports() const { return static_cast<int>(reference.size()); }
  /// The first row of i, and the first column of e.
  [[nodiscard]] int first_port() const { return static_cast<int>(states.size()); }
};

/// The matrix of the epoch that holds a step.
int matrix_at(const std::vector<SteppedNetwork::Epoch>& epochs, long step);

}  // namespace yeescope
