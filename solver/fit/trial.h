// The fit is linear in the strengths, so the search is only over where the poles lie.
#pragma once

#include <array>

#include "fit/least_squares.h"
#include "fit/pole_fit.h"

namespace yeescope::fit {

/// Where a pole lies, in the coordinates of the search: ln f₀, and about ln g.
struct Place {
  Kind kind = Kind::debye;
  std::array<double, 2> at{};
};

/// Some places, with the best strengths for them.
struct Trial {
  std::vector<Place> places{};
  Columns columns{};  ///< The constant's, the conduction's, and then those of each place in turn.
  std::vector<double> amounts{};
  Column residual{};
  double cost = 0;
};

class Problem {
 public:
  explicit Problem(const Request& request);

  /// Places from which a new pole may start.
  [[nodiscard]] std::vector<Place> starts() const;
  /// The least and greatest value of a coordinate. They are equal if the kind has no use for it.
  [[nodiscard]] std::array<double, 2> limits(Kind kind, int coordinate) const;
  [[nodiscard]] bool resonates_below_band(const Place& place) const;
  /// What a unit of each of the place's strengths adds to the scaled samples.
  [[nodiscard]] Columns columns_of(const Place& place) const;

  [[nodiscard]] Trial attempt(std::vector<Place> places) const;
  /// `trial` with one more place, given that place's columns.
  [[nodiscard]] Trial extended(Trial trial, const Place& place, const Columns& columns) const;
  [[nodiscard]] Outcome outcome(const Trial& trial) const;

  static constexpr std::size_t kFixedColumns = 2;

 private:
  [[nodiscard]] double coordinate_of(double damping) const;
  [[nodiscard]] Term unit_term(const Place& place) const;
  template <class Function>
  [[nodiscard]] Column sampled(const Function& function) const;
  void settle(Trial& trial) const;

  const Request* request_;
  double low_ = 0;
  double high_ = 0;
  Column target_;
};

/// Moves the poles to the nearest optimum, in at most so many steps.
Trial refine(const Problem& problem, Trial trial, int steps);

}  // namespace yeescope::fit
