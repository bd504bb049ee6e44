#pragma once

#include <complex>
#include <vector>

#include "mesh/averaging.h"

namespace yeescope {

const std::vector<Pole>& poles_of(const Substance& substance, Field field);

/// Each substance in a stack, once and in rising order.
std::vector<int> substances_in(const Stack& stack);
/// Those of them whose poles a field feels. Nothing inside metal does.
std::vector<int> dispersive_in(const Geometry& geometry, const Stack& stack, Field field);

/// What a response's shares add to its constant, at a frequency in Hz.
std::complex<double> added_by_poles(const Geometry& geometry, Field field, const Response& response,
                                    double frequency);
/// A response with its shares turned into a constant and a conductivity, at `Geometry::frequency`.
Response in_band(const Geometry& geometry, Field field, const Response& response);

/// Subpixel averaging of what a material adds to its constant: poles, modulation or nonlinearity.
/// It asks how the averaged constant would change with the material's own, and so follows whatever
/// the averaging does. Each thread needs its own.
class Blender {
 public:
  explicit Blender(const Geometry& geometry, const Densities* densities = nullptr)
      : geometry_(&geometry), averager_(geometry, densities) {}

  /// As `Averager::at`, with a share for each dispersive substance in the cell, and the loss of
  /// metal.
  Response at(const Stack& stack, Component component, const YeeIndex& index);

  // These are about the value of the last call of `at`.

  /// What can be seen in its cell.
  [[nodiscard]] const Stack& seen() const { return averager_.seen(); }
  /// ∂ε/∂εₛ: the part of the cell that a substance fills, times the square of the field in it.
  double weight_of(int substance);
  /// The field in a substance, over the cell's mean field.
  double field_in(int substance);

 private:
  Response blend(const Stack& stack, Component component, const YeeIndex& index);
  [[nodiscard]] double own_constant(int substance) const;
  double constant_if(const std::vector<Supposed>& supposed) {
    return averager_.constant_if(supposed);
  }
  void add_shares(const std::vector<int>& substances, Response& response);

  const Geometry* geometry_;
  Averager averager_;
  Component component_ = Component::ex;
  double constant_ = 1;  // with no design, since the shares must not depend on a density
};

}  // namespace yeescope
