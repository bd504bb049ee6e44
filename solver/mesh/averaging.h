#pragma once

#include <array>
#include <map>
#include <span>
#include <vector>

#include "mesh/geometry.h"
#include "mesh/response.h"

namespace yeescope {

/// A constant to put in place of a substance's own.
struct Supposed {
  int substance = 0;
  double constant = 1;
};

/// What fills a cell, other than metal.
struct Contents {
  std::vector<std::pair<int, double>> parts;  ///< Substances, and fractions that sum to 1.
  Vec3 normal{1, 0, 0};                       ///< Of the interface, if there is one.
  bool tilted = false;                        ///< Whether that is more than the faces of boxes.
};

/// Subpixel averaging. It keeps buffers between calls, so each thread needs its own.
///
/// A cell is first sliced at the flat faces in it. The slices combine exactly for layered media: in
/// series along the component, and in parallel across it. A slice that a curved surface cuts takes
/// the diagonal of Kottke's tensor.
class Averager {
 public:
  /// It keeps `densities`, which by default are the scene's.
  explicit Averager(const Geometry& geometry, const Densities* densities = nullptr)
      : geometry_(&geometry),
        densities_(densities != nullptr ? densities : &geometry.densities()) {}

  /// `stack` holds at least what can be seen in the value's cell.
  Response at(const Stack& stack, Component component, const YeeIndex& index);
  /// What `at` last found in the value's cell.
  [[nodiscard]] const Stack& seen() const { return cell_; }
  /// The constant that `at` would last have given with its designs at density 0, had some
  /// substances other constants.
  double constant_if(std::span<const Supposed> supposed);
  /// What the designs added to the last constant.
  [[nodiscard]] double designed() const { return designed_; }
  Contents round_node(const Stack& stack, const YeeIndex& node);

 private:
  struct Mixture;
  /// What fills one slice of a cell.
  struct Survey {
    Cover main;
    std::map<int, double> fractions{};  ///< By substance.
  };
  static constexpr int kDeepest = 4;

  [[nodiscard]] Response pure(int substance, Component component) const;
  [[nodiscard]] Cover main_cover(const Bounds& box) const;
  void slice(int axis, const std::array<Interval, 2>& pieces);
  Mixture mix(const Bounds& box, int depth, Component component, Survey* survey = nullptr);
  Survey survey(const Bounds& box);
  std::pair<Response, double> blend_slice(const Bounds& box, Component component);
  Response average();
  void add_designs(const CellPieces& pieces, Response& response);

  const Geometry* geometry_;
  const Densities* densities_;
  int filled_design_ = -1;  // the one that is taken at density 1, while all others are at 0
  double designed_ = 0;
  Stack cell_;
  Component component_ = Component::ex;
  bool is_sliced_ = false;
  std::array<Stack, kDeepest + 1> levels_;
  std::array<std::vector<Interval>, 3> slices_;
  std::vector<double> faces_;
  std::span<const Supposed> supposed_;
  std::vector<Survey> surveys_;  // of the last value's slices, once something is supposed
  std::size_t next_survey_ = 0;
};

}  // namespace yeescope
